import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Ask {
  readonly path: string;
  readonly token?: string;
  readonly body?: object;
}

export interface Answer {
  /** 0 if the connection failed. */
  readonly status: number;
  readonly retryAfter: boolean;
  readonly milliseconds: number;
}

/** Opens a connection whenever it has no idle one, so that no request waits on this side. */
export class Caller implements Disposable {
  readonly #agent: Agent;

  constructor(private readonly url: string) {
    this.#agent = new Agent({ keepAlive: true, maxFreeSockets: Infinity });
  }

  ask({ path, token, body }: Ask): Promise<Answer> {
    const began = performance.now();
    const headers = { ...(token && { authorization: `Bearer ${token}` }), 'content-type': 'application/json' };
    return new Promise((resolve) => {
      const end = (status = 0, retryAfter = false): void =>
        resolve({ status, retryAfter, milliseconds: performance.now() - began });
      request(this.url + path, { agent: this.#agent, method: body ? 'POST' : 'GET', headers }, (response) =>
        response
          .on('end', () => end(response.statusCode, 'retry-after' in response.headers))
          .on('error', () => end())
          .resume(),
      )
        .on('error', () => end())
        .end(body && JSON.stringify(body));
    });
  }

  [Symbol.dispose](): void {
    this.#agent.destroy();
  }
}

/** Each caller asks again once it has its answer. */
export async function closedLoop(
  ask: () => Promise<Answer>,
  callers: number,
  seconds: number,
  pause = 0,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  const end = performance.now() + 1000 * seconds;
  const keepAsking = async (): Promise<void> => {
    while (performance.now() < end) {
      answers.push(await ask());
      if (pause) await sleep(pause);
    }
  };
  await Promise.all(Array.from({ length: callers }, keepAsking));
  return answers;
}

/** Asks at a rate, whatever comes back. Gives the answers that came in that time. */
export async function openLoop(
  ask: () => Promise<Answer>,
  perSecond: number,
  seconds: number,
): Promise<{ sent: number; answers: Answer[] }> {
  const answers: Answer[] = [];
  const began = performance.now();
  let sent = 0;
  for (let elapsed = 0; elapsed < seconds; elapsed = (performance.now() - began) / 1000) {
    // A generator that has fallen behind still reads its answers.
    const due = Math.min(elapsed * perSecond, sent + 200);
    for (; sent < due; sent++) void ask().then((answer) => answers.push(answer));
    await sleep(2);
  }
  return { sent, answers: [...answers] };
}
