import { Command } from "commander";
import { addCards } from "./cards.js";
import { addLanding } from "./landing.js";
import { addReplay } from "./replay.js";

const program = new Command("npm run bench --");
addReplay(program);
addLanding(program);
addCards(program);
await program.parseAsync();
