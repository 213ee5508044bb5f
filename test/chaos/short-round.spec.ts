import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { canStartBroker } from '../kafka/shared-broker.js';
import { scratchFolder } from '../system/scratch-folder.js';

const MAIN = fileURLToPath(new URL('main.ts', import.meta.url));

test.skipIf(!canStartBroker || process.platform !== 'linux')(
  'a cluster keeps its promises while a broker is cut from the others, an aggregator is paused and a site is killed',
  { timeout: 400_000 },
  async () => {
    const flags = ['--faults=3', '--seed=1', '--kinds=strand-broker,pause-aggregator,kill-site'];

    const { failed, output } = await new Promise<{ failed: boolean; output: string }>((resolve) => {
      const args = ['--import', 'tsx', MAIN, ...flags, `--out=${scratchFolder()}`];
      const child = execFile(process.execPath, args, (error, stdout, stderr) =>
        resolve({ failed: error !== null, output: stdout + stderr }),
      );
      onTestFinished(() => void child.kill('SIGKILL'));
    });

    expect(failed, output).toBe(false);
    expect(output).toMatch(/^3 faults in /m);
    expect(output).toMatch(/accepted: [1-9].*lost a race: [1-9].*reads: [1-9].*notifications: [1-9]/);
  },
);
