import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DIRECTORY } from '@roomlog/contracts';
import { chainTip, openKafkaLog, partitioner } from '@roomlog/log';
import kafkajs from 'kafkajs';
import type { LoadReport } from '../apps/cli/src/load/report.js';
import { roomIdOf } from '../apps/cli/src/load/venue.js';
import { freePort } from '../test/kafka/broker.js';
import { env, ROOMLOG, runNode } from './roomlog-server.js';
import { scratchFolder } from './scratch-folder.js';
import { startService, type Service } from './service.js';
import type { Rig } from './sides.js';
import { markdown, whole } from './table.js';
import { ROOMS } from './workload.js';

const SECONDS = 15;
const TICKS_A_SECOND = 100;

/** Of all its threads, in the program and in the kernel. */
async function cpuSecondsOf({ pid }: Service): Promise<number> {
  const [user, system] = (await readFile(`/proc/${pid}/stat`, 'utf8')).split(') ')[1]?.split(' ').slice(11) ?? [];
  return (Number(user) + Number(system)) / TICKS_A_SECOND;
}

/** Each member's partitions, as the broker has them. There are none while they are being shared out. */
async function sharesIn(broker: string, prefix: string): Promise<Map<string, number[]>> {
  const admin = new kafkajs.Kafka({ brokers: [broker], logLevel: kafkajs.logLevel.NOTHING }).admin();
  await admin.connect();
  const { groups } = await admin.describeGroups([`${prefix}aggregators`]).finally(() => admin.disconnect());
  const members = groups.flatMap((group) => (group.state === 'Stable' ? group.members : []));
  const { MemberAssignment } = kafkajs.AssignerProtocol;
  return new Map(
    members.map(({ memberId, memberAssignment }) => [
      memberId,
      MemberAssignment.decode(memberAssignment)?.assignment[`${prefix}commands`] ?? [],
    ]),
  );
}

async function decisionsByPartition(broker: string, prefix: string): Promise<number[]> {
  const log = await openKafkaLog({ brokers: [broker], prefix, fsync: false, create: false });
  const tips = Array.from({ length: log.partitions }, (_, partition) => chainTip(log, partition));
  return (await Promise.all(tips).finally(() => log.close())).map(({ number }) => number);
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const shareOf = (value: number, all: readonly number[]): string => `${((100 * value) / sum(all)).toFixed(1)}%`;

export async function aggregatorsTable({ broker: startBroker, options, signal }: Rig): Promise<string> {
  const [broker, prefix, port] = [await startBroker(), `bench-${randomUUID().slice(0, 8)}-`, await freePort()];
  const [url, kafka] = [`http://127.0.0.1:${port}`, ['--brokers', broker, '--prefix', prefix]];
  await using folder = await scratchFolder();
  const start = (name: string, words: string[], isReady: () => Promise<boolean>): Promise<Service> => {
    const args = [ROOMLOG, ...words, ...kafka, '--no-fsync', '--data', join(folder.path, name)];
    return startService(process.execPath, args, { env, isReady });
  };
  const areSharing = (count: number) => async (): Promise<boolean> => (await sharesIn(broker, prefix)).size === count;

  console.error('Loading two aggregators');
  await using first = await start('first', ['aggregator'], areSharing(1));
  const [firstId] = (await sharesIn(broker, prefix)).keys();
  await using second = await start('second', ['aggregator'], areSharing(2));
  const isSiteReady = async (): Promise<boolean> => (await fetch(`${url}/health/ready`, { method: 'HEAD' })).ok;
  await using _site = await start('site', ['site', '--name', 'bench', '--port', `${port}`], isSiteReady);

  const cpu = (): Promise<number[]> => Promise.all([first, second].map(cpuSecondsOf));
  const [decidedBefore, cpuBefore] = [await decisionsByPartition(broker, prefix), await cpu()];
  const flags = [`--url=${url}`, `--rooms=${ROOMS.length}`, `--callers=${options.inFlight}`, `--seconds=${SECONDS}`];
  const report = JSON.parse(await runNode([ROOMLOG, 'load', '--json', ...flags, ...kafka], signal)) as LoadReport;
  const seconds = (await cpu()).map((after, index) => after - (cpuBefore[index] ?? 0));
  const decided = (await decisionsByPartition(broker, prefix)).map((after, n) => after - (decidedBefore[n] ?? 0));

  const shares = [...(await sharesIn(broker, prefix))].toSorted(([id]) => (id === firstId ? -1 : 1));
  const partitionOf = partitioner(decided.length);
  const homes = ROOMS.map((_, index) => partitionOf(roomIdOf(report.hotelId, index + 1)));
  const rows = shares.map(([, partitions], index) => {
    const [decisions, time] = [sum(partitions.map((partition) => decided[partition] ?? 0)), seconds[index] ?? 0];
    return [
      index === 0 ? 'first' : 'second',
      partitions.join(', '),
      whole(homes.filter((partition) => partitions.includes(partition)).length),
      whole(decisions),
      shareOf(decisions, decided),
      time.toFixed(2),
      shareOf(time, seconds),
    ];
  });
  const headings = ['aggregator', 'partitions', 'rooms', 'decisions', 'of all', 'CPU seconds', 'of both'];
  return [
    markdown(headings, new Set(['aggregator', 'partitions']), rows),
    '',
    `Kafka producers booked ${whole(report.rooms)} rooms for ${SECONDS} s, at ${whole(report.decisionsPerSecond)} decisions a second.`,
    `Making and retiring the rooms counts too, most of it in the directory's partition, ${partitionOf(DIRECTORY)}.`,
  ].join('\n');
}
