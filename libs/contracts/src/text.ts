import { z } from 'zod';

export const DIRECTORY = 'directory';

export const id = z.string().regex(/^[\w-]{1,64}$/, 'must be 1 to 64 letters, digits, "-" or "_"');

/** An id that a user chooses. Room ids are routing keys, beside the directory's. */
export const newId = id.refine((value) => value !== DIRECTORY, `"${DIRECTORY}" is reserved`);

/** One line of a user's text. Control characters could steer a terminal or forge a line of a file. */
export function line(maxLength: number): z.ZodString {
  return (
    z
      .string()
      .trim()
      .min(1, 'must not be empty')
      .max(maxLength, `must be at most ${maxLength} characters`)
      // oxlint-disable-next-line no-control-regex
      .regex(/^[^\x00-\x08\x0a-\x1f\x7f-\x9f]*$/, 'must be one line, without control characters')
      // UTF-8 cannot hold one, so it would come back changed from a file.
      .refine((text) => !/\p{Surrogate}/u.test(text), 'must not hold half of a surrogate pair')
  );
}

export const name = line(200);
