import { Avatar, Badge, Text } from '@mantine/core';
import type { UserView } from '@roomlog/contracts';
import { IconMailForward, IconUsers } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../../api/client.js';
import { readAll } from '../../api/queries.js';
import { ExportMenu } from '../../exports/ExportMenu.js';
import { useHotels } from '../../hotels/hotels.js';
import { useUser } from '../../session/session.js';
import { Dialog } from '../../shell/Dialog.js';
import { Named, RowAction } from '../register/EntryTable.js';
import { Register } from '../register/Register.js';
import { Invitation } from './Invitation.js';
import { describeGrant } from './roles.js';
import { UserForm } from './UserForm.js';

export function Users(): ReactNode {
  const { hotels } = useHotels();
  const me = useUser();
  const [inviting, setInviting] = useState<UserView>();
  const close = (): void => setInviting(undefined);
  const rolesOf = ({ roles }: UserView): string[] =>
    roles.length > 0 ? roles.map((grant) => describeGrant(grant, hotels)) : [t('No role')];
  return (
    <>
      <Register
        query={useQuery(readAll('GET /users', { query: {} }))}
        icon={IconUsers}
        words={{
          about: t('Who can sign in, and what they may do at each hotel.'),
          search: t('Search users'),
          add: t('Add a user'),
          none: t('No users yet'),
        }}
        columns={[
          {
            heading: t('User'),
            cell: (user) => (
              <Named
                name={user.name}
                note={
                  <>
                    {user.username}{' '}
                    {standingOf(user) && (
                      <Badge component="span" size="sm" variant="light" color={user.invited ? 'orange' : 'gray'}>
                        {standingOf(user)}
                      </Badge>
                    )}
                  </>
                }
              >
                <Avatar name={user.name} color="pine" visibleFrom="sm" aria-hidden />
              </Named>
            ),
          },
          {
            heading: t('Roles'),
            cell: (user) =>
              rolesOf(user).map((role) => (
                <Text key={role} size="sm">
                  {role}
                </Text>
              )),
          },
        ]}
        keywords={(user) => [user.username, user.email ?? '', standingOf(user), ...rolesOf(user)]}
        mayAdd
        exportMenu={<ExportMenu path="/exports/users" about={t('All users')} />}
        actions={(user) =>
          user.invited && (
            <RowAction icon={IconMailForward} label={invitationOf(user)} onClick={() => setInviting(user)} />
          )
        }
        form={(user, ending) => <UserForm user={user} {...ending} />}
        retirement={{
          allowed: ({ id }) => id !== me.id,
          consequence: t('They are signed out at once, and cannot sign in again. Their bookings stay.'),
          retire: ({ id }) => api('DELETE /users/{id}', { id }),
        }}
      />
      {inviting && (
        <Dialog opened onClose={close} title={invitationOf(inviting)}>
          <Invitation user={inviting} onDone={close} />
        </Dialog>
      )}
    </>
  );
}

const invitationOf = ({ name }: UserView): string => t('Invitation of {{name}}', { name });

function standingOf({ invited, kind }: UserView): string {
  if (invited) return t('Invited');
  return kind === 'company' ? t('Company sign-in') : '';
}
