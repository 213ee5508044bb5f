import { z } from 'zod';
import { instant } from '../period.js';
import { id } from '../text.js';
import { command } from './commands.js';
import { directoryEvent, event } from './events.js';
import { message } from './messages.js';
import { refusal } from './refusals.js';
import { move } from './reservations.js';

export const DECISION_FORMAT = 2;
export const MAX_DECISION_BYTES = 512 * 1024;

const accepted = z.strictObject({ status: z.literal('accepted'), events: z.array(event) });
const refused = z.strictObject({ status: z.literal('refused'), refusal });

const finalOutcome = z.discriminatedUnion('status', [accepted, refused]);
export type FinalOutcome = z.infer<typeof finalOutcome>;

const outcome = z.discriminatedUnion('status', [
  accepted,
  refused,
  /** A later decision settles it. A change to the directory is `proposed` until the partitions have agreed. */
  z.strictObject({ status: z.literal('pending'), proposed: directoryEvent.optional() }),
  /** `of` is the decision on the first copy. */
  z.strictObject({ status: z.literal('duplicate'), of: z.int() }),
]);
export type Outcome = z.infer<typeof outcome>;

/** The end of a pending command. `of` is the decision that left it pending, and stored its `value`, which a refusal leaves stray. */
const settlement = z.strictObject({ of: z.int(), command, value: id.optional(), outcome: finalOutcome });
export type Settlement = z.infer<typeof settlement>;

/** What the rules make of one input. */
export const verdict = z.strictObject({
  outcome,
  moves: z.array(move).optional(),
  sends: z.array(message).optional(),
  settles: z.array(settlement).optional(),
});
export type Verdict = z.infer<typeof verdict>;

/** A decision before the chain has linked and sealed it. */
export const decisionBody = verdict.extend({
  rules: z.int(),
  /** The input's broker time, or the partition's clock where there is no input. */
  at: instant,
  /** With the partition, the input's position. For an epoch, a gap or a timer, the last offset that is covered. */
  epoch: z.int(),
  offset: z.int(),
  // The input is one of these five, or none: it could not be read, a key was handed on, or a job timed out.
  command: command.optional(),
  message: message.optional(),
  /** The room, and the bookings in it, whose timers were due before the next command. */
  timerOf: id.optional(),
  timerFor: z.array(id).optional(),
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
  v: z.int().min(1).max(DECISION_FORMAT),
  /** Counts from 1 in each partition. */
  n: z.int(),
  prev: z.string(),
  hash: z.string(),
});
export type Decision = z.infer<typeof decision>;
