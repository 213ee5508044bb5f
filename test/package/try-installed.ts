import { join } from 'node:path';
import sharp from 'sharp';
import supertest from 'supertest';
import { expect } from 'vitest';
import { RoomlogProcess } from '../system/roomlog-process.js';
import { scratchFolder } from '../system/scratch-folder.js';
import { hours } from '../system/times.js';

/** Starts the installed command with the sample, and uses each thing that lies outside its main file. */
export async function tryInstalled(command: string): Promise<void> {
  const credentials = { username: 'admin', password: 'password-of-the-admin' };
  const args = ['start', '--sample', '--port', '0', '--data', scratchFolder()];
  await using started = new RoomlogProcess(args, { ROOMLOG_ADMIN_PASSWORD: credentials.password }, [], [command]);
  const [url = ''] = await started.ready();
  const site = supertest(url);

  const page = await site.get('/').accept('text/html').expect(200);
  const [, script = ''] = /<script[^>]* src="([^"]+)"/.exec(page.text) ?? [];
  await site
    .get(script)
    .expect(200)
    .expect('content-type', /javascript/);
  await site.get('/api/docs/swagger-ui-bundle.js').expect(200);

  const { token } = (await site.post('/api/v1/sessions').send(credentials).expect(201)).body;
  const api = supertest.agent(`${url}/api/v1`).auth(token, { type: 'bearer' });
  const booking = { roomId: 'berlin-cedar', title: 'Board meeting', ...hours(9, 10, 60) };
  const { body } = await api.post('/bookings').send(booking).expect(201);
  expect((await api.get(`/bookings/${body.id}`).expect(200)).body).toMatchObject({ title: 'Board meeting' });

  // A thread, a native module and a child process.
  const sessions = [{ title: 'Talk', ...hours(11, 12, 60) }];
  await api.post('/allocations').send({ hotelId: 'berlin', sessions }).expect(200);
  const picture = await sharp({ create: { width: 64, height: 48, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();
  await api.post('/rooms/berlin-cedar/photos').type('image/png').send(picture).expect(201);
  const workbook = join(scratchFolder(), 'bookings.xlsx');
  const variables = { ROOMLOG_URL: url, ROOMLOG_TOKEN: token, ROOMLOG_HOTEL: 'berlin' };
  const roomlog = (...words: string[]) => new RoomlogProcess(words, variables, [], [command]).ended;
  expect(await roomlog('export', '--search', 'Board', '--output', workbook)).toMatchObject({ code: 0 });
  expect(await roomlog('import', workbook, '--dry-run')).toMatchObject({ code: 0 });

  expect(await started.signal('SIGTERM')).toMatchObject({ code: 0, stderr: '' });
}
