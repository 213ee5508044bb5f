import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import {
  addedUserView,
  directoryQuery,
  invitationView,
  inviting,
  newUser,
  pageOf,
  userChanges,
  userView,
} from '@roomlog/contracts';
import type {
  AddedUserView,
  DirectoryQuery,
  InvitationView,
  Inviting,
  NewUser,
  Page,
  User,
  UserChanges,
  UserView,
} from '@roomlog/contracts';
import { isInvited } from '@roomlog/domain';
import { Access, TheCall, type Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives, Writes } from '../http/openapi.js';
import { pageOfDirectory, sortedById } from '../http/paging.js';
import { invalid, Problem } from '../http/problem.js';
import { Invitations } from '../password-links/invitations.js';
import { Positions } from '../replica/positions.js';
import { Desk } from '../requests/desk.js';
import { problemOf } from '../requests/refusals.js';
import type { AnswerBody } from '../requests/replies.js';
import { Passwords } from '../sessions/passwords.js';
import { isInCharge, requireInCharge } from './charge.js';

@Controller('users')
export class UsersController {
  constructor(
    private readonly desk: Desk,
    private readonly directory: DirectoryView,
    private readonly lookup: Lookup,
    private readonly passwords: Passwords,
    private readonly positions: Positions,
    private readonly invitations: Invitations,
  ) {}

  @Post()
  @Access('administer')
  @Writes('Add a user. Without a password, they are invited by mail to choose one', addedUserView, 201)
  async createUser(@TheCall() call: Call, @Body({ schema: newUser }) body: NewUser): Promise<AddedUserView> {
    const { username, name, password, roles } = body;
    const email = body.email || undefined;
    call.caller.requirePerson();
    requireInCharge(call.caller, roles);
    if (!password && !email)
      throw invalid({ field: 'password', message: 'is needed, or else an email to invite them at' });
    const usernameHash = this.passwords.usernameHash(username);
    const [withEmail, as] = [email ? true : undefined, password ? undefined : 'invited'] as const;
    const request = { type: 'CreateUser', usernameHash, roles, withEmail, as } as const;
    const added = (await this.desk.ask(call, request, { username, name, email }, password)) as UserView;
    // A retry may come after they have accepted, or have been given other roles.
    const user = await this.lookup.user(added.id);
    if (!isInvited(user) || user.retired || !isInCharge(call.caller, user.roles)) return added;
    return { ...added, invitation: await this.invitations.invite(user, call, true) };
  }

  @Post(':id/invitation')
  @Access('administer')
  @Gives('Send an invitation again, or only get its link, for a user who has yet to accept', invitationView)
  async inviteUser(
    @TheCall() call: Call,
    @Param('id') id: string,
    @Body({ schema: inviting.prefault({}) }) { mail }: Required<Inviting>,
  ): Promise<InvitationView> {
    call.caller.requirePerson();
    // A link is signed for the user as they stand, and they may have been changed at another site a moment ago.
    await this.positions.catchUp();
    const user = await this.#inCharge(call.caller, id);
    if (user.retired) throw problemOf({ reason: 'retired', subject: 'user', id });
    if (!isInvited(user)) throw new Problem(409, 'not-invited', 'This user can already sign in.');
    return this.invitations.invite(user, call, mail);
  }

  @Get()
  @Access('administer')
  @Gives('The users that one looks after', pageOf(userView))
  listUsers(@TheCall() { caller }: Call, @Query({ schema: directoryQuery }) query: DirectoryQuery): Page<UserView> {
    const inCharge = ({ roles }: User): boolean => isInCharge(caller, roles);
    const { items, next } = pageOfDirectory(sortedById(this.directory.people()), query, inCharge);
    return { items: items.map((user) => this.directory.viewOf(user)), next };
  }

  @Get(':id')
  @Access('administer')
  @Gives('One user', userView)
  async getUser(@TheCall() { caller }: Call, @Param('id') id: string): Promise<UserView> {
    return this.directory.viewOf(await this.#inCharge(caller, id));
  }

  @Patch(':id')
  @Access('administer')
  @Writes("Change a user's name, address, roles or password. A new password ends their sessions", userView)
  async changeUser(
    @TheCall() call: Call,
    @Param('id') userId: string,
    @Body({ schema: userChanges }) { name, email, password, roles }: UserChanges,
  ): Promise<AnswerBody> {
    call.caller.requirePerson();
    await this.#inCharge(call.caller, userId);
    if (roles) requireInCharge(call.caller, roles);
    const given = { name, email, passwordHash: password };
    const replaces = (['name', 'email', 'passwordHash'] as const).filter((field) => given[field] !== undefined);
    return this.desk.ask(call, { type: 'ChangeUser', userId, roles, replaces }, { name, email }, password);
  }

  @Delete(':id')
  @Access('administer')
  @Writes('Retire a user, which ends their sessions. Their bookings stay', userView)
  async retireUser(@TheCall() call: Call, @Param('id') userId: string): Promise<AnswerBody> {
    await this.#inCharge(call.caller, userId);
    return this.desk.ask(call, { type: 'RetireUser', userId });
  }

  async #inCharge(caller: Caller, id: string): Promise<User> {
    const user = await this.lookup.user(id);
    requireInCharge(caller, user.roles);
    return user;
  }
}
