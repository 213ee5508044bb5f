import { InvalidArgumentError, Option } from 'commander';

/** Something that the user can mend. It is shown as one line, without a stack trace. */
export class UsageError extends Error {}

/** An option that can also be given as a variable: `--kafka-ca` as `ROOMLOG_KAFKA_CA`. */
export function flag(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`ROOMLOG_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function matching(pattern: RegExp, rule: string): (text: string) => string {
  return (text) => {
    if (pattern.test(text)) return text;
    throw new InvalidArgumentError(`It must be ${rule}.`);
  };
}

/** Commander takes a switch's variable as on whatever it holds, so ROOMLOG_NO_FSYNC=false would turn fsync off. */
export function dropUnsetVariables(options: readonly Option[], environment: NodeJS.ProcessEnv): void {
  for (const { envVar, required } of options) {
    const value = envVar && environment[envVar];
    if (!envVar || value === undefined) continue;
    if (value === '' || (!required && /^(0|false|no|off)$/i.test(value))) delete environment[envVar];
  }
}
