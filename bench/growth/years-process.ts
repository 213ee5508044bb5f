// The entry of the process that puts years of bookings in the log of a stopped Roomlog. It prints what it has made.
import type { Start } from '../history/long-log.js';
import { decideAndWeigh } from '../history/weigh.js';
import { ordersOf, type Years } from './years.js';

const [start, years] = JSON.parse(process.argv[2] ?? '') as [Start, Years];

console.log(JSON.stringify(await decideAndWeigh(start, (rooms) => ordersOf(years, rooms))));
