// lifelib has no command line, so this is one: ENGINE FILE GENERATIONS prints the population, modulo
// 1,000,000,007. Calling it from C++ spares it the start of Python.

#include "pattern2.h"
#include "streamlife.h"
#include "upattern.h"

namespace {

constexpr uint64_t megabytes = 2000;
constexpr uint64_t modulus = 1000000007;

template <typename Lifetree>
uint64_t in_a_tree(const char *path, uint64_t generations) {
    Lifetree lifetree(megabytes);
    return apg::pattern(&lifetree, std::string(path)).advance(generations).popcount(modulus);
}

// The tile engine takes bare runs, which start after the header of an RLE file.
uint64_t in_tiles(const char *path, uint64_t generations) {
    std::ifstream file(path);
    std::string runs;
    while (std::getline(file, runs) && runs[0] == '#') {}
    std::getline(file, runs, '\0');
    apg::upattern<apg::VTile28, 28> tiles;
    tiles.insertPattern(runs);
    tiles.advance(0, 0, generations);
    return tiles.totalPopulation() % modulus;
}

}  // namespace

int main(int count, char **words) {
    const std::map<std::string, uint64_t (*)(const char *, uint64_t)> engines = {
        {"tiles", in_tiles},
        {"hashlife", in_a_tree<apg::lifetree<uint32_t, 1>>},
        {"streamlife", in_a_tree<apg::streamtree<uint32_t, 1>>},
    };
    if (count != 4 || !engines.count(words[1])) return 2;
    std::cout << engines.at(words[1])(words[2], std::stoull(words[3])) << '\n';
}
