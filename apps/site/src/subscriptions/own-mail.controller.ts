import { Body, Controller, Get, Patch } from '@nestjs/common';
import { mailChanges, mailView, type MailChanges, type MailView } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Gives, Writes } from '../http/openapi.js';
import { Desk } from '../requests/desk.js';
import { Addresses } from './addresses.js';

@Controller('sessions/current/mail')
export class OwnMailController {
  constructor(
    private readonly desk: Desk,
    private readonly addresses: Addresses,
  ) {}

  @Get()
  @Access('signed-in')
  @Gives("One's address, and whether one gets mail about one's own bookings", mailView)
  getOwnMail(@TheCall() { caller }: Call): MailView {
    return this.addresses.viewOf(caller.id);
  }

  @Patch()
  @Access('signed-in')
  @Writes('Change either', mailView)
  async changeOwnMail(@TheCall() call: Call, @Body({ schema: mailChanges }) body: MailChanges): Promise<MailView> {
    const { email, letters: on } = body;
    const userId = call.caller.id;
    await Promise.all([
      email !== undefined && this.desk.ask(call, { type: 'ChangeUser', userId, replaces: ['email'] }, { email }),
      on !== undefined && this.desk.askBeside(call, { type: 'SwitchLetters', recipient: userId, on }),
    ]);
    return this.addresses.viewOf(userId);
  }
}
