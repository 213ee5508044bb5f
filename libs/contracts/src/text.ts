import { z } from 'zod';

export const DIRECTORY = 'directory';

export const id = z.string().regex(/^[\w-]{1,64}$/, 'must be 1 to 64 letters, digits, "-" or "_"');

/** An id that a user chooses. Room ids are routing keys, beside the directory's. */
export const newId = id.refine((value) => value !== DIRECTORY, `"${DIRECTORY}" is reserved`);

function userText(maxLength: number): z.ZodString {
  return (
    z
      .string()
      .trim()
      .max(maxLength, `must be at most ${maxLength} characters`)
      // UTF-8 cannot hold one, so it would come back changed from a file.
      .refine((text) => !/\p{Surrogate}/u.test(text), 'must not hold half of a surrogate pair')
  );
}

/** One line of a user's text. Control characters could steer a terminal or forge a line of a file. */
export function line(maxLength: number): z.ZodString {
  // oxlint-disable-next-line no-control-regex
  const plain = /^[^\x00-\x08\x0a-\x1f\x7f-\x9f]*$/;
  return userText(maxLength).min(1, 'must not be empty').regex(plain, 'must be one line, without control characters');
}

/** Any number of lines, or none. */
export function paragraphs(maxLength: number): z.ZodString {
  // oxlint-disable-next-line no-control-regex
  return userText(maxLength).regex(/^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$/, 'must not hold control characters');
}

export const name = line(200);

/** As browsers take it, and so with nothing that could part or end a mail header. A blank field has none. */
export const optionalEmail = z
  .string()
  .trim()
  .max(254)
  .refine(
    (text) => text === '' || z.regexes.html5Email.test(text),
    'must be one mail address, such as name@example.com',
  );
