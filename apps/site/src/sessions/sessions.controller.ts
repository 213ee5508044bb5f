import { Body, Controller, Delete, Get, Post, Put, Res } from '@nestjs/common';
import { credentials, passwordChange, signedOutView, userView } from '@roomlog/contracts';
import type { Credentials, PasswordChange, UserView } from '@roomlog/contracts';
import type { FastifyReply } from 'fastify';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Gives, Refuses, Writes } from '../http/openapi.js';
import { Problem } from '../http/problem.js';
import { Link } from '../link/link.js';
import { Queue } from '../queue/queue.js';
import { Positions } from '../replica/positions.js';
import { Desk } from '../requests/desk.js';
import { problemOf } from '../requests/refusals.js';
import type { AnswerBody } from '../requests/replies.js';
import { Passwords } from './passwords.js';
import { SessionCookie } from './session-cookie.js';
import { ForBrowsers, newSession, Sessions, type NewSession } from './sessions.js';

@Controller('sessions')
export class SessionsController {
  constructor(
    private readonly desk: Desk,
    private readonly directory: DirectoryView,
    private readonly passwords: Passwords,
    private readonly positions: Positions,
    private readonly sessions: Sessions,
    private readonly cookie: SessionCookie,
    private readonly link: Link,
    private readonly queue: Queue,
  ) {}

  @Post()
  @Access('public')
  @Gives('Sign in. The token holds at every site', newSession, 201)
  @ForBrowsers()
  @Refuses(401, 403)
  async signIn(
    @Body({ schema: credentials }) body: Credentials,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<NewSession> {
    // The user or the password may have been set at another site a moment ago.
    await this.positions.catchUp();
    return this.#startSession(this.passwords.usernameHash(body.username), body.password, reply);
  }

  @Get('current')
  @Access('signed-in')
  @Gives('The user who is signed in', userView)
  currentUser(@TheCall() { caller }: Call): UserView {
    return this.directory.viewOf(caller.user);
  }

  @Delete('current')
  @Access('signed-in')
  @Writes('Sign out, at every site', signedOutView)
  async signOut(@TheCall() call: Call): Promise<AnswerBody> {
    call.caller.requirePerson();
    const { id: sessionId, expires } = call.caller.session;
    const request = { type: 'EndSession', sessionId, expires } as const;
    const answer = await this.desk.ask(call, request).catch(async (error: unknown) => {
      if (!this.link.isCutOff) throw error;
      await this.queue.signOut(request, call.caller);
      return { status: 'signed-out' } as const;
    });
    this.cookie.clear(call.reply);
    return answer;
  }

  @Put('current/password')
  @Access('signed-in')
  @Writes("Change one's password. It ends all of one's sessions, and starts a new one", newSession)
  @ForBrowsers()
  async changePassword(
    @TheCall() call: Call,
    @Body({ schema: passwordChange }) body: PasswordChange,
  ): Promise<NewSession> {
    call.caller.requirePerson();
    const { user } = call.caller;
    if (user.kind) throw problemOf({ reason: 'takes-no-password' });
    if (!(await this.passwords.check(user.usernameHash, body.currentPassword, call.ip))) {
      throw new Problem(403, 'wrong-credentials', 'The current password is wrong.');
    }
    const sessionFrom = call.caller.session.issuedIn;
    await this.desk.ask(
      call,
      { type: 'ChangeUser', userId: user.id, sessionFrom, replaces: ['passwordHash'] },
      {},
      body.newPassword,
    );
    return this.#startSession(user.usernameHash, body.newPassword, call.reply);
  }

  async #startSession(usernameHash: string, password: string, reply: FastifyReply): Promise<NewSession> {
    // Read with the password's hash, so that a change during the check voids the token.
    const issuedIn = this.sessions.reached;
    const user = await this.passwords.check(usernameHash, password, reply.request.ip);
    if (!user) throw new Problem(401, 'wrong-credentials', 'The username or the password is wrong.');
    return this.sessions.start(user, issuedIn, reply);
  }
}
