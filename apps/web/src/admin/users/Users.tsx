import { Avatar, Text } from '@mantine/core';
import type { UserView } from '@roomlog/contracts';
import { IconUsers } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../../api/client.js';
import { readAll } from '../../api/queries.js';
import { useHotels } from '../../hotels/hotels.js';
import { useUser } from '../../session/session.js';
import { Named } from '../register/EntryTable.js';
import { Register } from '../register/Register.js';
import { describeRoles, placeOf } from './roles.js';
import { UserForm } from './UserForm.js';

export function Users(): ReactNode {
  const { hotels } = useHotels();
  const me = useUser();
  const described = describeRoles();
  const rolesOf = ({ roles }: UserView): string[] =>
    roles.length > 0
      ? roles.map((grant) => `${described[grant.role].name} · ${placeOf(grant, hotels)}`)
      : [t('No role')];
  return (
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
          cell: ({ name, username }) => (
            <Named name={name} note={username}>
              <Avatar name={name} color="pine" visibleFrom="sm" aria-hidden />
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
      keywords={(user) => [user.username, user.email ?? '', ...rolesOf(user)]}
      mayAdd
      form={(user, ending) => <UserForm user={user} {...ending} />}
      retirement={{
        allowed: ({ id }) => id !== me.id,
        consequence: t('They are signed out at once, and cannot sign in again. Their bookings stay.'),
        retire: ({ id }) => api('DELETE /users/{id}', { id }),
      }}
    />
  );
}
