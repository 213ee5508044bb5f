import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DockerfileParser, type Instruction } from 'dockerfile-ast';
import { DEPLOY, type Variables } from './tools.js';

export interface Step {
  readonly keyword: string;
  /** Such as `from` in `COPY --from=build`. */
  readonly flags: Variables;
  readonly words: string[];
}

function stepOf(instruction: Instruction): Step {
  const all = (instruction.getArgumentsContent() ?? '').replaceAll('\\\n', ' ').trim().split(/\s+/);
  const flags = [...instruction.getTextContent().matchAll(/(?<=^\w+(?: --\S+)*) --([\w-]+)=(\S+)/g)];
  return {
    keyword: instruction.getKeyword(),
    flags: Object.fromEntries(flags.map(([, name, value]) => [name, value])),
    words: all,
  };
}

export const STEPS = DockerfileParser.parse(readFileSync(join(DEPLOY, 'Dockerfile'), 'utf8'))
  .getInstructions()
  .map(stepOf);

function last(keyword: string): string[] {
  const stage = STEPS.slice(STEPS.findLastIndex((step) => step.keyword === 'FROM'));
  return stage.findLast((step) => step.keyword === keyword)?.words ?? [];
}

const listIn = (words: string[]): string[] => JSON.parse(words.join(' ')) as string[];

export const assignments = (words: readonly string[]): Variables =>
  Object.fromEntries(words.map((word) => word.split(/=(.*)/, 2))) as Variables;

/** What an engine would know of the image. */
export const IMAGE = {
  variables: assignments(last('ENV')),
  user: last('USER').join(),
  volume: last('VOLUME').join(),
  entrypoint: listIn(last('ENTRYPOINT')),
  command: listIn(last('CMD')),
  healthCheck: listIn(last('HEALTHCHECK').slice(1)),
};
