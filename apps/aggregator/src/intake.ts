import { isUtf8 } from 'node:buffer';
import { commandRecord, MAX_COMMAND_BYTES, messageRecord, type Personal } from '@roomlog/contracts';
import { personalFieldsOf, type Input } from '@roomlog/domain';
import { sha256, type LogRecord } from '@roomlog/log';
import { z } from 'zod';

export interface Intake extends Input {
  /** Bound for the vault. The rules never see it. */
  readonly personal?: Personal;
}

// Compiling takes a tenth of a second, which only a process that decides should spend.
let compiled: { command: typeof commandRecord; message: typeof messageRecord } | undefined;

/** Reads a record of `commands`. Whatever it holds, the result can be decided. */
export function takeIn({ offset, time, value }: LogRecord, partitions: number): Intake {
  const unreadable = (problem: string): Intake => ({
    offset,
    time,
    content: { unusable: { reason: 'unreadable', sha256: sha256(value), problem } },
  });
  if (value.length > MAX_COMMAND_BYTES) {
    return { offset, time, content: { unusable: { reason: 'oversized', sha256: sha256(value), bytes: value.length } } };
  }
  if (!isUtf8(value)) return unreadable('not UTF-8');
  let json: unknown;
  try {
    json = JSON.parse(value.toString());
  } catch {
    return unreadable('not JSON');
  }

  compiled ??= { command: z.compile(commandRecord, { strict: true }), message: z.compile(messageRecord) };
  if (typeof json === 'object' && json !== null && 'message' in json) {
    const { data, error } = compiled.message.safeParse(json);
    if (error) return unreadable(describe(error));
    if (data.message.from.partition >= partitions) return unreadable('message.from.partition: too_big');
    return { offset, time, content: { message: data.message } };
  }

  const { data, error } = compiled.command.safeParse(json);
  if (error) return unreadable(describe(error));
  const { id, remember, deadline, actor, site, request, personal = {} } = data;
  const expected = personalFieldsOf(request);
  const missing = expected.find((field) => field !== 'customer' && personal[field] === undefined);
  if (missing) return unreadable(`personal.${missing}: missing`);
  const extra = Object.keys(personal).find((given) => !expected.includes(given as keyof Personal));
  if (extra) return unreadable(`personal.${extra}: not part of this request`);
  return { offset, time, content: { command: { id, remember, deadline, actor, site, request } }, personal };
}

/** Only the schema's own words: zod's messages can quote the input, which could be personal. */
function describe({ issues: [issue] }: z.ZodError): string {
  return `${issue?.path.join('.') || 'record'}: ${issue?.code}`;
}
