// The page only draws and asks. `../mod.rs` says how the work is shared with the server.

import "./keys.js";
import { showPanel } from "./answers.js";
import { board } from "./board.js";
import { connect } from "./connection.js";

showPanel(true);
board.focus();
connect();
