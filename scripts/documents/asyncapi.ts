import { ERASURE_MARKER, LOSS_NOTE, MAX_COMMAND_BYTES, MAX_DECISION_BYTES } from '@roomlog/contracts';
import { commandRecord, decision, messageRecord, restoreNotice, vaultValue } from '@roomlog/contracts';
import { jsonSchemasOf } from './json-schemas.js';

const ref = (path: string): { $ref: string } => ({ $ref: `#/${path}` });

function message(summary: string, payload: object, key: string): object {
  return { summary, payload, bindings: { kafka: { key: { type: 'string', description: key } } } };
}

const PARTITIONED = "The request's room or hotel, or `directory`. Partition it by murmur2.";
const POSITION = "The command's position, as `PARTITION-EPOCH-OFFSET`. A decision gives it as `value`.";
const NO_MEANING = 'Readers go by the partition, and not by the key.';

const TOPICS = {
  commands: {
    description: `Requests, of up to ${MAX_COMMAND_BYTES} bytes. Write access is full trust, and they hold personal data.`,
    messages: {
      command: message('A request, from a site or any program.', ref('components/schemas/CommandRecord'), PARTITIONED),
      message: message(
        'What one partition tells another. Only aggregators send it.',
        ref('components/schemas/MessageRecord'),
        NO_MEANING,
      ),
    },
  },
  events: {
    description: `Decisions, of up to ${MAX_DECISION_BYTES} bytes, each in its command's partition. Not every record counts: follow the chain of \`prev\` and \`hash\`.`,
    messages: {
      decision: message('What became of a command.', ref('components/schemas/Decision'), NO_MEANING),
      restoreNotice: message('A restored log begins with it.', ref('components/schemas/RestoreNotice'), NO_MEANING),
    },
  },
  vault: {
    description: "Personal data, each value in its command's partition. Drop a copy at the event `ValuesErased`.",
    messages: {
      value: message("What a command's `personal` held.", ref('components/schemas/VaultValue'), POSITION),
      erased: message('It stands for an erased value.', { const: JSON.parse(ERASURE_MARKER) }, POSITION),
      lost: message('It stands for a value that a backup lacked.', { const: JSON.parse(LOSS_NOTE) }, POSITION),
    },
  },
};

const operation = (action: 'send' | 'receive', topic: keyof typeof TOPICS, summary: string): object => ({
  action,
  summary,
  channel: ref(`channels/${topic}`),
});

/** The three topics, as Roomlog sees them: it receives commands, and sends decisions and values. */
export function asyncApiDocument(): object {
  const parameters = { prefix: { description: "Roomlog's `--prefix`, which is empty by default." } };
  const channels = Object.entries(TOPICS).map(([topic, channel]): [string, object] => [
    topic,
    { address: `{prefix}${topic}`, parameters, ...channel },
  ]);
  return {
    asyncapi: '3.0.0',
    info: {
      title: "Roomlog's topics",
      version: '1',
      description: 'Times are milliseconds since 1970. `records.md`, beside this file, has the rules.',
    },
    defaultContentType: 'application/json',
    servers: {
      kafka: { host: '{broker}', protocol: 'kafka', variables: { broker: { default: '127.0.0.1:9092' } } },
    },
    channels: Object.fromEntries(channels),
    operations: {
      takeCommand: operation('receive', 'commands', 'Decides each command, in the order of its partition.'),
      recordDecision: operation('send', 'events', 'Records a decision for every command.'),
      keepValue: operation('send', 'vault', "Keeps an accepted command's personal data apart from its decision."),
    },
    components: { schemas: jsonSchemasOf(commandRecord, messageRecord, decision, restoreNotice, vaultValue) },
  };
}
