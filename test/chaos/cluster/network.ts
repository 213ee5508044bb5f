import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net';

/** Asking the kernel is slow, so it is done for several connections at once. */
const SORTING_MS = 50;

/** A process, and the ports that it listens on behind the network. */
export interface Host {
  readonly pid: number;
  readonly ports: readonly number[];
}

/** One connection. While it is cut nothing passes, not even its end. As with TCP, what was sent arrives afterwards. */
class Wire {
  /** The caller's port and the one that it dialled. Its own alone may be another caller's too. */
  readonly from: string;
  #far: Socket | undefined;
  #held: (() => void)[] | undefined;

  constructor(
    private readonly near: Socket,
    readonly to: number,
    cut: boolean,
  ) {
    this.from = `${near.remotePort} ${near.localPort}`;
    if (cut) this.cut();
    this.afterCut(() => this.#carry((this.#far = connect({ host: '127.0.0.1', port: to, noDelay: true })), () => near));
    this.#carry(near, () => this.#far);
  }

  cut(): void {
    this.#held ??= [];
  }

  mend(): void {
    const held = this.#held ?? [];
    this.#held = undefined;
    for (const step of held) step();
  }

  /** At once, if there is none. */
  afterCut(step: () => void): void {
    if (this.#held) this.#held.push(step);
    else step();
  }

  destroy(): void {
    this.near.destroy();
    this.#far?.destroy();
  }

  #carry(source: Socket, target: () => Socket | undefined): void {
    source.on('data', (bytes) => this.afterCut(() => target()?.write(bytes)));
    source.on('close', () => this.afterCut(() => target()?.destroySoon()));
    source.on('error', () => {});
  }
}

/** Loopback proxies, through which everyone reaches the brokers, and the brokers each other. */
export class Network {
  readonly #servers: Server[] = [];
  readonly #wires = new Set<Wire>();
  /** New during a cut, and held until it is known whose they are. */
  readonly #unsorted: Wire[] = [];
  #cut: { host: Host; only?: readonly Host[] } | undefined;

  /** Gives the address that leads to a port. */
  async expose(port: number): Promise<string> {
    const server = createServer({ noDelay: true }, (socket) => {
      const wire = new Wire(socket, port, this.#cut !== undefined);
      if (this.#cut && this.#unsorted.push(wire) === 1) setTimeout(() => this.#sort(), SORTING_MS);
      this.#wires.add(wire);
      socket.on('close', () => wire.afterCut(() => this.#wires.delete(wire)));
    });
    this.#servers.push(server);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return `127.0.0.1:${(server.address() as AddressInfo).port}`;
  }

  /** Cuts its connections, also those that are yet to be made. With `only`, all other callers still reach it. */
  isolate(host: Host, only?: readonly Host[]): void {
    this.#cut = { host, only };
    for (const wire of this.#toCut([...this.#wires])) wire.cut();
  }

  mend(): void {
    this.#cut = undefined;
    for (const wire of this.#wires) wire.mend();
  }

  close(): void {
    for (const server of this.#servers) server.close();
    for (const wire of this.#wires) wire.destroy();
  }

  #sort(): void {
    const wires = this.#unsorted.splice(0);
    const cut = this.#toCut(wires);
    for (const wire of wires) if (!cut.includes(wire)) wire.mend();
  }

  #toCut(wires: readonly Wire[]): Wire[] {
    if (!this.#cut) return [];
    const { host, only } = this.#cut;
    const [own, callers] = [connectionsOf([host]), only && connectionsOf(only)];
    return wires.filter(({ from, to }) => own.has(from) || (host.ports.includes(to) && (callers?.has(from) ?? true)));
  }
}

/** On loopback all callers have one address, so only the kernel knows whose a connection is. */
function connectionsOf(hosts: readonly Host[]): Set<string> {
  const folders = hosts.map(({ pid }) => `/proc/${pid}/fd`);
  const files = new Set(folders.flatMap((folder) => readdirSync(folder).map((fd) => targetOf(`${folder}/${fd}`))));
  const sockets = ['tcp', 'tcp6']
    .filter((table) => existsSync(`/proc/net/${table}`))
    .flatMap((table) => readFileSync(`/proc/net/${table}`, 'utf8').split('\n'))
    .map((line) => line.trim().split(/\s+/))
    .filter((columns) => files.has(`socket:[${columns[9]}]`));
  const portIn = (address = ''): number => parseInt(address.split(':')[1] ?? '', 16);
  return new Set(sockets.map(([, local, remote]) => `${portIn(local)} ${portIn(remote)}`));
}

function targetOf(link: string): string {
  try {
    return readlinkSync(link);
  } catch {
    return 'closed meanwhile';
  }
}
