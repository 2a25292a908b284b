import { Command } from "commander";
import { addLanding } from "./landing.js";
import { addReplay } from "./replay.js";

const program = new Command("npm run bench --");
addReplay(program);
addLanding(program);
await program.parseAsync();
