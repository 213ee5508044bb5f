import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { directoryQuery, newUser, pageOf, userChanges, userView } from '@roomlog/contracts';
import type { DirectoryQuery, Grant, NewUser, Page, User, UserChanges, UserView } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives, Writes } from '../http/openapi.js';
import { pageOfDirectory, sortedById } from '../http/paging.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';
import { Passwords } from '../sessions/passwords.js';

/** A hotel's admin looks after the users whose roles all lie at that hotel. One without roles is the chain's. */
function scopesOf(roles: readonly Grant[]): (string | undefined)[] {
  return roles.length > 0 ? roles.map(({ hotelId }) => hotelId) : [undefined];
}

function requireInCharge(caller: Caller, roles: readonly Grant[]): void {
  for (const hotelId of scopesOf(roles)) caller.require('administer', hotelId);
}

@Controller('users')
export class UsersController {
  constructor(
    private readonly desk: Desk,
    private readonly directory: DirectoryView,
    private readonly lookup: Lookup,
    private readonly passwords: Passwords,
  ) {}

  @Post()
  @Access('administer')
  @Writes('Add a user', userView, 201)
  createUser(@TheCall() call: Call, @Body({ schema: newUser }) body: NewUser): Promise<AnswerBody> {
    const { username, name, password, roles } = body;
    const email = body.email || undefined;
    requireInCharge(call.caller, roles);
    const usernameHash = this.passwords.usernameHash(username);
    const request = { type: 'CreateUser', usernameHash, roles, withEmail: email ? true : undefined } as const;
    return this.desk.ask(call, request, { username, name, email }, password);
  }

  @Get()
  @Access('administer')
  @Gives('The users that one looks after', pageOf(userView))
  listUsers(@TheCall() { caller }: Call, @Query({ schema: directoryQuery }) query: DirectoryQuery): Page<UserView> {
    const inCharge = ({ roles }: User): boolean =>
      scopesOf(roles).every((hotelId) => caller.may('administer', hotelId));
    const { items, next } = pageOfDirectory(sortedById(this.directory.state.users.values()), query, inCharge);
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
