// The entry of the process that adds many decisions to the log of a stopped Roomlog. It prints what it has made.
import { ROOMS } from '../workload.js';
import { ordersFor, type Growth, type Start } from './long-log.js';
import { decideAndWeigh } from './weigh.js';

const [start, decisions, growth] = JSON.parse(process.argv[2] ?? '') as [Start, number, Growth];
const rounds = Math.ceil(decisions / ROOMS.length);

console.log(JSON.stringify(await decideAndWeigh(start, (rooms) => ordersFor(rooms, rounds, growth))));
