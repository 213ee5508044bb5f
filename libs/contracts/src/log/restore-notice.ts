import { z } from 'zod';

export const NOTICE_FORMAT = 1;

/** The first record of `events` in the directory's partition of a restored log. It is no decision. */
export const restoreNotice = z.strictObject({
  v: z.literal(NOTICE_FORMAT),
  /** The id that the restore gives the log. */
  restores: z.string(),
  /** The decision that ends the restore. */
  endsWith: z.strictObject({ hash: z.string(), offset: z.int() }),
});
export type RestoreNotice = z.infer<typeof restoreNotice>;
