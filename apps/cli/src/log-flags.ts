import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DEFAULT_PARTITIONS, LogSetupError, restorationOf } from '@roomlog/log';
import type { KafkaSettings, Log } from '@roomlog/log';
import { InvalidArgumentError, type Command, type Option } from 'commander';
import { flag, matching, UsageError, wholeNumber } from './flags.js';

export const DEFAULT_DATA = 'data';

type Mechanism = NonNullable<KafkaSettings['sasl']>['mechanism'];

export interface KafkaFlags {
  readonly brokers?: string[];
  readonly prefix: string;
  readonly kafkaTls?: boolean;
  readonly kafkaCa?: string;
  readonly kafkaCert?: string;
  readonly kafkaKey?: string;
  readonly kafkaSasl?: Mechanism;
  readonly kafkaUsername?: string;
  readonly kafkaPassword?: string;
}

export interface CreationFlags {
  readonly partitions?: number;
  readonly fsync?: boolean;
}

export interface LogFlags extends KafkaFlags, CreationFlags {
  readonly data: string;
}

function brokerList(text: string): string[] {
  const brokers = text.split(/[,\s]+/).filter(Boolean);
  if (brokers.length > 0 && brokers.every((broker) => /^[^/]+:\d{1,5}$/.test(broker))) return brokers;
  throw new InvalidArgumentError('It must be HOST:PORT, or several with commas between them.');
}

export function addKafkaFlags(command: Command): Command {
  const prefix = matching(/^[\w.-]{0,100}$/, 'letters, digits, ".", "-" or "_"');
  const mechanisms: Mechanism[] = ['plain', 'scram-sha-256', 'scram-sha-512'];
  return command
    .addOption(flag('--brokers <list>', 'Kafka brokers, as HOST:PORT,HOST:PORT').argParser(brokerList))
    .addOption(flag('--prefix <name>', 'goes before the topic names').argParser(prefix).default('', 'none'))
    .addOption(flag('--kafka-tls', 'connect with TLS'))
    .addOption(flag('--kafka-ca <file>', 'trust this certificate authority (PEM); implies TLS'))
    .addOption(flag('--kafka-cert <file>', 'client certificate (PEM); implies TLS'))
    .addOption(flag('--kafka-key <file>', 'its private key (PEM)'))
    .addOption(flag('--kafka-sasl <mechanism>', 'sign in to Kafka with SASL').choices(mechanisms))
    .addOption(flag('--kafka-username <name>', 'SASL user'))
    .addOption(flag('--kafka-password <password>', 'SASL password; prefer the variable, which ps does not show'));
}

export function addCreationFlags(command: Command): Command {
  return command
    .addOption(flag('--partitions <n>', `of a new log (default: ${DEFAULT_PARTITIONS})`).argParser(wholeNumber(1, 256)))
    .addOption(fsyncFlag());
}

export function fsyncFlag(): Option {
  return flag('--no-fsync', "for benchmarks: leave flush.messages=1 off a single broker's topics");
}

async function tlsOf({ kafkaTls, kafkaCa, kafkaCert, kafkaKey }: KafkaFlags): Promise<KafkaSettings['tls']> {
  if (!kafkaTls && !kafkaCa && !kafkaCert && !kafkaKey) return undefined;
  if (!kafkaCert !== !kafkaKey) throw new UsageError('--kafka-cert and --kafka-key go together');
  const read = async (file?: string): Promise<string | undefined> => file && readFile(file, 'utf8');
  return { ca: await read(kafkaCa), cert: await read(kafkaCert), key: await read(kafkaKey) };
}

function saslOf({
  kafkaSasl: mechanism,
  kafkaUsername: username,
  kafkaPassword: password,
}: KafkaFlags): KafkaSettings['sasl'] {
  if (mechanism && username && password) return { mechanism, username, password };
  if (!mechanism && !username && !password) return undefined;
  throw new UsageError('--kafka-sasl, --kafka-username and --kafka-password go together');
}

type Purpose = Pick<KafkaSettings, 'create' | 'roles'>;

/** Whatever only visits a log needs at least the rights to follow it. */
export async function kafkaSettingsOf(
  flags: KafkaFlags & CreationFlags,
  { create, roles = create ? [] : ['follow'] }: Purpose,
): Promise<KafkaSettings> {
  const { brokers, prefix, partitions, fsync = true } = flags;
  if (!brokers) throw new UsageError('this command needs Kafka: name its --brokers');
  return { brokers, prefix, partitions, fsync, create, roles, tls: await tlsOf(flags), sasl: saslOf(flags) };
}

export async function connectKafka(flags: KafkaFlags & CreationFlags, purpose: Purpose): Promise<Log> {
  const { openKafkaLog } = await import('./open-kafka-log.js');
  return openKafkaLog(await kafkaSettingsOf(flags, purpose));
}

export const logFile = (folder: string): string => join(folder, 'log.sqlite');

/** Where a restore builds the embedded log, until it is whole. */
export const restoringFile = (folder: string): string => `${logFile(folder)}.restoring`;

/** Kafka if brokers are named, or else the embedded log in the data folder. It refuses what a restore left unfinished. */
export async function openLog(flags: LogFlags, purpose: Purpose): Promise<Log> {
  const log = await (flags.brokers ? connectKafka(flags, purpose) : openInFolder(flags, purpose.create));
  try {
    await requireWhole(log, flags);
    return log;
  } catch (error) {
    await log.close();
    throw error;
  }
}

async function openInFolder({ data, partitions }: LogFlags, create: boolean): Promise<Log> {
  const [file, restoring] = [logFile(data), restoringFile(data)];
  // An empty log would be made, and look like a hotel that has lost everything.
  if (!existsSync(file) && existsSync(restoring))
    throw unfinished(`run it again, or delete ${restoring} and its -wal to give it up`);
  const { openEmbeddedLog } = await import('./open-embedded-log.js');
  return openEmbeddedLog({ file, partitions, readOnly: !create });
}

export async function requireWhole(log: Log, { brokers }: KafkaFlags): Promise<void> {
  if ((await restorationOf(log))?.whole !== false) return;
  throw unfinished(
    `restore again ${brokers ? 'under another --prefix, and delete these topics' : 'into another --data'}`,
  );
}

function unfinished(advice: string): LogSetupError {
  return new LogSetupError(`a restore into this log has not finished. Unless it is still running, ${advice}`);
}
