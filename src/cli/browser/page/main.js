// The page only draws and asks. `../mod.rs` says how the work is shared with the server.

import "./keys.js";
import { showPanel } from "./answers.js";
import { canvas } from "./board.js";
import { connect } from "./connection.js";

showPanel(true);
canvas.focus();
connect();
