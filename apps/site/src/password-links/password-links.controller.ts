import { Body, Controller, Get, Ip, Post, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { passwordChoice, passwordLink, passwordLinkView } from '@roomlog/contracts';
import { passwordReset, passwordResetsView, resetAskedView } from '@roomlog/contracts';
import type { PasswordChoice, PasswordLink, PasswordLinkView } from '@roomlog/contracts';
import type { PasswordReset, PasswordResetsView, ResetAskedView } from '@roomlog/contracts';
import type { FastifyReply } from 'fastify';
import { Access } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Gives, Refuses } from '../http/openapi.js';
import { ForBrowsers, newSession, Sessions, type NewSession } from '../sessions/sessions.js';
import { PasswordLinks } from './password-links.js';
import { PasswordResets } from './password-resets.js';

@ApiTags('Sessions')
@Controller()
export class PasswordLinksController {
  constructor(
    private readonly directory: DirectoryView,
    private readonly resets: PasswordResets,
    private readonly links: PasswordLinks,
    private readonly sessions: Sessions,
  ) {}

  @Get('password-resets')
  @Access('public')
  @Gives('Whether this site can mail a link to one who has forgotten their password', passwordResetsView)
  getPasswordResets(): PasswordResetsView {
    return { available: this.resets.available };
  }

  @Post('password-resets')
  @Access('public')
  @Gives('Ask for that mail. The answer is the same whether or not there is such a user', resetAskedView)
  @Refuses(409)
  async askForPasswordReset(
    @Body({ schema: passwordReset }) { username }: PasswordReset,
    @Ip() asker: string,
  ): Promise<ResetAskedView> {
    await this.resets.ask(username, asker);
    return { status: 'asked' };
  }

  @Post('password-links/preview')
  @Access('public')
  @Gives('Whose password the link of an invitation or a reset would set', passwordLinkView)
  @Refuses(410)
  async previewPasswordLink(@Body({ schema: passwordLink }) { token }: PasswordLink): Promise<PasswordLinkView> {
    const { username, name, invited } = this.directory.viewOf(await this.links.holderOf(token));
    return { username, name, invited };
  }

  @Post('password-links/use')
  @Access('public')
  @Gives("Choose a password by that link. It ends all of the user's sessions, and starts a new one", newSession, 201)
  @ForBrowsers()
  @Refuses(403, 410)
  async usePasswordLink(
    @Body({ schema: passwordChoice }) { token, password }: PasswordChoice,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<NewSession> {
    const user = await this.links.use(token, password);
    return this.sessions.start(user, user.passwordSetIn, reply);
  }
}
