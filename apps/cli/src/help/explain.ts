import type { Command } from 'commander';
import { EXAMPLES } from './examples.js';
import { groupFlags } from './flag-groups.js';

const VARIABLES = `
Every flag is also a variable: --port is ROOMLOG_PORT. A flag beats its variable.
"roomlog COMMAND --help" lists a command's flags, with their defaults.`;

/** Gives a command, and all below it, grouped flags, examples, and one line for a mistake. */
export function explain(command: Command, path = command.name()): void {
  groupFlags(command);
  const examples = (EXAMPLES[path] ?? []).map(([purpose, line]) => `  # ${purpose}\n  ${line}`);
  if (examples.length > 0) command.addHelpText('after', `\nExamples:\n${examples.join('\n\n')}`);
  if (!command.parent) command.addHelpText('after', VARIABLES);
  command.configureOutput({
    outputError(text, write) {
      const mistake = text.replace(/^error: /, '').replaceAll(/\s*\n/g, ' ');
      write(`roomlog: ${mistake}(see "${path} --help")\n`);
    },
  });
  for (const below of command.commands) explain(below, `${path} ${below.name()}`);
}
