import { z } from 'zod';
import { instant } from '../booking.js';
import { id } from '../text.js';
import { command, message } from './commands.js';
import { directoryEvent, event } from './events.js';
import { refusal } from './refusals.js';

export const DECISION_FORMAT = 1;
export const MAX_DECISION_BYTES = 128 * 1024;

const accepted = z.strictObject({ status: z.literal('accepted'), events: z.array(event) });
const refused = z.strictObject({ status: z.literal('refused'), refusal });

const finalOutcome = z.discriminatedUnion('status', [accepted, refused]);
export type FinalOutcome = z.infer<typeof finalOutcome>;

const outcome = z.discriminatedUnion('status', [
  accepted,
  refused,
  /** `proposed` happens once every partition that was sent a message has agreed. */
  z.strictObject({ status: z.literal('pending'), proposed: directoryEvent }),
  /** `of` is the decision on the first copy. */
  z.strictObject({ status: z.literal('duplicate'), of: z.int() }),
]);
export type Outcome = z.infer<typeof outcome>;

/** The end of a pending command. `of` is the decision that left it pending. */
const settlement = z.strictObject({ of: z.int(), command, outcome: finalOutcome });
export type Settlement = z.infer<typeof settlement>;

/** What the rules make of one input. */
export const verdict = z.strictObject({
  outcome,
  sends: z.array(message).optional(),
  settles: z.array(settlement).optional(),
});
export type Verdict = z.infer<typeof verdict>;

/** A decision before the chain has linked and sealed it. */
export const decisionBody = verdict.extend({
  rules: z.int(),
  /** The input's broker time, or the partition's clock where there is no input. */
  at: instant,
  /** With the partition, the input's position. For an epoch or a gap, the last offset that it covers. */
  epoch: z.int(),
  offset: z.int(),
  // The input is one of these four, or none if it could not be read.
  command: command.optional(),
  message: message.optional(),
  /** Names the run of `commands` that this epoch counts. */
  opensEpoch: z.string().optional(),
  /** The first of the offsets that expired unread. */
  gapFrom: z.int().optional(),
  /** The partition's clock had run ahead, and goes back to `at`. */
  setsClockBack: z.literal(true).optional(),
  /** The id of the vault value that holds the command's personal data. */
  value: id.optional(),
});
export type DecisionBody = z.infer<typeof decisionBody>;

/** A record of `events`. Its first three fields and its last keep their layout in every format. */
export const decision = decisionBody.extend({
  v: z.literal(DECISION_FORMAT),
  /** Counts from 1 in each partition. */
  n: z.int(),
  prev: z.string(),
  hash: z.string(),
});
export type Decision = z.infer<typeof decision>;
