// The entry of the processes that make long logs side by side. It prints how many decisions its log has.
import { lengthen } from './long-log.js';
import { raceTheClock } from './racing-clock.js';

raceTheClock();
console.log(String(await lengthen(...(JSON.parse(process.argv[2] ?? '') as Parameters<typeof lengthen>))));
