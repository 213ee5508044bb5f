import { isDeepStrictEqual } from 'node:util';
import type { Personal, Request } from '@roomlog/contracts';
import { personalFieldsOf } from '@roomlog/domain';
import { Problem, Undecided } from '../../apps/site/src/http/problem.js';
import type { Answer } from '../../apps/site/src/requests/answers.js';
import { DEFAULT_PATIENCE } from '../../apps/site/src/site-settings.js';
import { demand } from '../../libs/domain/src/testing/simulation/auditor.js';
import type { LogAuditor } from './audit/log-auditor.js';
import { Secrets } from './audit/secrets.js';
import type { SiteAuditor } from './audit/site-auditor.js';
import type { Site, SiteMachine } from './services/site.js';
import { Mishap, type World } from './world/world.js';

function personalFor(request: Request, secret: string): Personal | undefined {
  const fields = personalFieldsOf(request).map((field) => [field, field === 'customer' ? { name: secret } : secret]);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

/** The people at the desks. Each goes from site to site until they have an answer, and the auditor hears all that they are told. */
export class Callers {
  #count = 0;

  constructor(
    private readonly world: World,
    private readonly sites: readonly SiteMachine[],
    private readonly log: LogAuditor,
    private readonly siteAuditor: SiteAuditor,
  ) {}

  /** Resolves to nothing if a request without a key was lost with its site. */
  async ask(request: Request, actor = 'ann', hasKey = true) {
    const { world } = this;
    const number = ++this.#count;
    const personal = personalFor(request, Secrets.numbered(number));
    let statusId: string | undefined;
    const send = async (site: Site) => {
      const began = world.elapsed;
      try {
        return await site.ask(actor, hasKey ? `key-${number}` : undefined, request, personal);
      } catch (error) {
        if (!(error instanceof Undecided)) throw error;
        world.count('a caller is told 202');
        statusId = (error.body as { requestId: string }).requestId;
        return undefined;
      } finally {
        const waited = world.elapsed - began;
        demand(waited < DEFAULT_PATIENCE + 2000, 'a site answers within its patience', waited);
      }
    };
    const lookUp = (site: Site) => site.answers.find(statusId!);

    let answer = await this.#hear(send);
    const goesOn = (tries: number) => hasKey || (statusId !== undefined && tries < 10);
    for (let tries = 0; !answer && goesOn(tries); tries++) {
      await world.sleep(world.dice.below(Math.min(500 * 2 ** tries, 20_000)));
      world.tally.add(hasKey ? 'a caller retries with the key' : 'a caller asks the status URL');
      answer = await this.#hear(hasKey && (!statusId || world.dice.below(3) > 0) ? send : lookUp);
    }
    if (!answer || world.isCalm || world.dice.below(4) > 0) return answer;

    // The answer was lost on its way to them.
    await world.sleep(world.dice.oneOf(0, 100, 5000, 70_000));
    statusId = answer.command.id;
    const again = await this.#hear(hasKey ? send : lookUp);
    if (!again) return answer;
    world.tally.add('a caller is answered twice');
    demand(again.command.id === answer.command.id, 'a retry is the same command', answer, again);
    return answer;
  }

  async #hear(work: (site: Site) => Promise<Answer | undefined>) {
    const { world } = this;
    const heard = await this.#atSomeSite(async (site) => {
      const answer = await work(site);
      if (!answer) return undefined;
      const { command, outcome } = answer;
      world.note(`${world.current?.machine.name} answers ${command.id}`);
      // The log's auditor sees to it that a command has one outcome, for ever.
      const stored = this.log.outcomeOf(command.id);
      const isStored = isDeepStrictEqual(JSON.parse(JSON.stringify(outcome)), stored);
      demand(isStored, 'an answer is final, and in the log', answer, stored);
      return { answer, position: site.positions.current() };
    });
    if (heard?.position && !world.isCalm && world.dice.below(5) === 0) {
      const isRead = await this.#atSomeSite((site) => this.siteAuditor.checkRead(site, heard.position));
      if (isRead) world.tally.add('a caller reads with a position');
    }
    return heard?.answer;
  }

  async #atSomeSite<Result>(work: (site: Site) => Promise<Result>) {
    try {
      return await this.world.dice.oneOf(...this.sites).call(work);
    } catch (error) {
      // A site that is starting from an empty replica would answer 503, rather than look at the position.
      const isAway = error instanceof Problem && (error.status === 503 || error.message.includes('another log'));
      if (!isAway && !(error instanceof Mishap)) throw error;
      this.world.count('a caller is turned away');
      return undefined;
    }
  }
}
