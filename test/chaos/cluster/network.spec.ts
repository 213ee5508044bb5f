import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { Network } from './network.js';

async function echoBehind(network: Network): Promise<{ port: number; dial: () => Socket }> {
  const server = createServer((socket) => socket.on('error', () => {}).pipe(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  const exposed = Number((await network.expose(port)).split(':')[1]);
  return { port, dial: () => connect(exposed, '127.0.0.1').setEncoding('utf8') };
}

async function echo(socket: Socket, text: string): Promise<unknown> {
  socket.write(text);
  return (await once(socket, 'data'))[0];
}

test.skipIf(process.platform !== 'linux').each(['to', 'from'])(
  'a cut holds back what goes %s a host, and delivers it when it is mended',
  async (direction) => {
    const [network, other] = [new Network(), new Network()];
    onTestFinished(() => [network, other].forEach((each) => each.close()));
    const [target, bystander] = [await echoBehind(network), await echoBehind(other)];
    const old = target.dial();
    old.write('before');
    await once(old, 'data');

    network.isolate(direction === 'to' ? { pid: process.ppid, ports: [target.port] } : { pid: process.pid, ports: [] });
    const echoes: string[] = [];
    for (const socket of [old, target.dial()]) socket.on('data', (text: string) => echoes.push(text)).write('during');
    // Each of these takes as many turns as an echo through the cut would.
    for (const text of ['one', 'two', 'three']) expect(await echo(bystander.dial(), text)).toBe(text);
    expect(echoes).toEqual([]);

    network.mend();
    await expect.poll(() => echoes).toEqual(['during', 'during']);
  },
);
