import { Command } from "commander";
import { addAccuracy } from "./accuracy/commands.js";
import { addBurst } from "./burst.js";
import { addCards } from "./cards.js";
import { addDrain } from "./drain.js";
import { addLanding } from "./landing.js";
import { addReplay } from "./replay.js";
import { addRequests } from "./requests.js";

const program = new Command("npm run bench --");
addReplay(program);
addLanding(program);
addDrain(program);
addCards(program);
addBurst(program);
addRequests(program);
addAccuracy(program);
await program.parseAsync();
