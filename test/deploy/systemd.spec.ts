import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { describe, expect, test } from 'vitest';
import { expectToBook, PASSWORD, siteAt } from './booking.js';
import { Host } from './host.js';
import { DEPLOY, lacks, run, type Variables } from './tools.js';

const UNIT = join(DEPLOY, 'roomlog.service');

const setting = (name: string): string => new RegExp(`^${name}=(.*)$`, 'm').exec(readFileSync(UNIT, 'utf8'))?.[1] ?? '';

describe.skipIf(lacks('systemd-analyze'))('the systemd unit', () => {
  test('draws no complaint from systemd, which finds it well confined', async () => {
    // It exits with 0 after a setting that it does not know, unless it is told to count warnings.
    await run(['systemd-analyze', 'verify', '--recursive-errors=no', UNIT]);

    const { stdout } = await run(['systemd-analyze', 'security', '--offline=true', UNIT]);

    expect(stdout).toMatch(/Overall exposure level for roomlog\.service: \d\.\d OK/);
  });

  test('has a command and settings that take a booking, with no secret of their own', async () => {
    const file = parseEnv(readFileSync(join(DEPLOY, 'roomlog.env'), 'utf8')) as Variables;
    expect(Object.entries(file).filter(([name, value]) => value && /PASSWORD|SECRET|TOKEN|KEY/.test(name))).toEqual([]);
    const machine = new Host({
      ...(parseEnv(setting('Environment')) as Variables),
      ...file,
      ROOMLOG_ADMIN_PASSWORD: PASSWORD,
    });

    machine.start(setting('ExecStart').split(' '), setting('WorkingDirectory'));
    await machine.serves(file.ROOMLOG_PORT, '/health/ready');

    await expectToBook(siteAt(`http://${machine.address}:${file.ROOMLOG_PORT}`));
    expect(await machine.stop(), machine.output).toBe(0);
    expect(existsSync(machine.localise(`/var/lib/${setting('StateDirectory')}/data/log.sqlite`))).toBe(true);
  });
});
