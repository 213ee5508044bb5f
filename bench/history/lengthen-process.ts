import { DAY } from '@roomlog/domain';
// The entry of the processes that make long logs side by side. It prints how many decisions its log has.
import { lengthen } from './long-log.js';

// Real logs are not made in a minute, and so their snapshots hold few command ids. Here the clock races through last week.
const lastWeek = Date.now() - 7 * DAY;
Date.now = () => lastWeek + Math.floor(100 * performance.now());

console.log(String(await lengthen(...(JSON.parse(process.argv[2] ?? '') as Parameters<typeof lengthen>))));
