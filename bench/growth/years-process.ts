// The entry of the process that puts years of bookings in the log of a stopped Roomlog.
import { send, withAggregator } from '../history/decide-here.js';
import { roomsIn, type Start } from '../history/long-log.js';
import { raceTheClock } from '../history/racing-clock.js';
import { ordersOf, type Years } from './years.js';

const [{ folder, actor }, years] = JSON.parse(process.argv[2] ?? '') as [Start, Years];

raceTheClock();
await withAggregator(folder, (log) =>
  Promise.all(
    Array.from({ length: log.partitions }, (_, each) => send(log, each, actor, ordersOf(years, roomsIn(log, each)))),
  ),
);
