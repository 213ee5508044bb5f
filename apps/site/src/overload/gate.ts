import type { Socket } from 'node:net';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Problem } from '../http/problem.js';
import { Admission, LONGEST_WAIT, type Applicant } from './admission.js';
import { laneOf, type AdmissionLimits, type LaneName } from './lanes.js';

/** A request may wait its turn for a minute, and then has another to send its body. Node looks every 30 s by default. */
export const TIME_LIMITS = {
  requestTimeout: 2 * LONGEST_WAIT,
  connectionTimeout: 1.5 * LONGEST_WAIT,
  http: { headersTimeout: 30_000, connectionsCheckingInterval: 5000 },
};

const MAX_CONNECTIONS = 50_000;
/** A longer answer keeps its place until it has left, or a caller who does not read could fill the memory. */
const SHORT_ANSWER = 16 * 1024;

type Ticketed = FastifyRequest & { ticket?: Ticket };

class Ticket implements Applicant {
  readonly caller: string;
  run: Applicant['run'];

  constructor(
    readonly lane: LaneName,
    readonly userId: string | undefined,
    private readonly socket: Socket,
    private readonly reply: FastifyReply,
    private readonly goOn: () => void,
  ) {
    this.caller = userId ?? reply.request.ip;
  }

  isGone(): boolean {
    return !this.socket.writable;
  }

  start(): void {
    (this.reply.request as Ticketed).ticket = this;
    this.goOn();
  }

  refuse({ status, headers, body }: Problem): void {
    void this.reply.status(status).headers(headers).send(body);
  }
}

/** Puts every request through admission, before its body is read or its token checked. */
export class Gate {
  readonly #admission: Admission;

  /** @param userOf gives a user only if that costs next to nothing. Other callers go by their address. */
  constructor(
    fastify: FastifyInstance,
    userOf: (request: FastifyRequest) => string | undefined,
    limits?: AdmissionLimits,
  ) {
    const admission = (this.#admission = new Admission(limits));
    fastify.server.maxConnections = MAX_CONNECTIONS;
    fastify.server.on('connection', () => admission.pacer.noteConnection());
    fastify.decorateRequest('ticket');
    fastify.addHook('onRequest', (request, reply, done) => {
      const lane = laneOf(request);
      if (lane) admission.apply(new Ticket(lane, userOf(request), request.socket, reply, done));
      else done();
    });
  }

  answered(request: Ticketed, reply: FastifyReply, payload: unknown): void {
    const { ticket } = request;
    if (!ticket) return;
    const isShort = !payload || (typeof payload === 'string' && payload.length < SHORT_ANSWER);
    if (isShort || ticket.isGone()) this.#admission.finish(ticket);
    else reply.raw.once('close', () => this.#admission.finish(ticket));
  }
}
