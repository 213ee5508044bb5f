// dependency-cruiser passes when it cannot read TypeScript at all, so this also checks that it saw every source file.
import { execFileSync, spawnSync } from 'node:child_process';

const cruise = spawnSync('depcruise', ['apps', 'libs'], { encoding: 'utf8' });
console.log(cruise.stdout.trim(), cruise.stderr);
const seen = Number(/(\d+) modules/.exec(cruise.stdout)?.[1]);
const files = execFileSync('git', ['ls-files', 'apps/*.ts', 'libs/*.ts'], { encoding: 'utf8' }).split('\n');
const sources = files.filter((file) => file && !/\.spec\.ts$|\/testing\//.test(file)).length;
if (!(seen >= sources)) throw new Error(`dependency-cruiser saw ${seen} modules, of ${sources} source files`);
process.exitCode = cruise.status ?? 1;
