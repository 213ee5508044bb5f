import { z } from 'zod';
import { instant } from '../period.js';
import { id } from '../text.js';
import { personal } from './personal.js';
import { request } from './requests.js';

export const COMMAND_FORMAT = 1;
export const MAX_COMMAND_BYTES = 256 * 1024;

/** A command as its decision repeats it: without `personal`. */
export const command = z.strictObject({
  id,
  /** Remember the id for seven days, rather than until the deadline. */
  remember: z.boolean().optional(),
  deadline: instant,
  actor: id,
  site: id,
  request,
});
export type Command = z.infer<typeof command>;

/** What sites and other programs produce to `commands`. */
export const commandRecord = command.extend({ v: z.literal(COMMAND_FORMAT), personal: personal.optional() });
export type CommandRecord = z.infer<typeof commandRecord>;
