import { Badge, Text } from '@mantine/core';
import type { ApiKeyView } from '@roomlog/contracts';
import { IconKey } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../../api/client.js';
import { readAll } from '../../api/queries.js';
import { useHotels } from '../../hotels/hotels.js';
import { formatDay } from '../../time/wall-clock.js';
import { Named } from '../register/EntryTable.js';
import { Register } from '../register/Register.js';
import { describeGrant } from '../users/roles.js';
import { ApiKeyForm } from './ApiKeyForm.js';

export function ApiKeys(): ReactNode {
  const { hotels } = useHotels();
  return (
    <Register<ApiKeyView>
      query={useQuery(readAll('GET /api-keys', { query: {} }))}
      icon={IconKey}
      words={{
        about: t('For programs, such as a property system. A key has one role, and expires.'),
        search: t('Search keys'),
        add: t('Make a key'),
        none: t('No API keys yet'),
      }}
      columns={[
        { heading: t('Key'), cell: (key) => <Named name={key.name} note={describeGrant(key, hotels)} /> },
        { heading: t('Made'), from: 'sm', cell: ({ made }) => <Text size="sm">{formatDay(made)}</Text> },
        {
          heading: t('Expires'),
          cell: ({ expires, status }) => (
            <Text size="sm">
              {formatDay(expires)}{' '}
              {status === 'expired' && (
                <Badge component="span" size="sm" variant="light" color="red">
                  {t('Expired')}
                </Badge>
              )}
            </Text>
          ),
        },
      ]}
      keywords={(key) => [describeGrant(key, hotels)]}
      mayAdd
      mayEdit={() => false}
      form={(_, ending) => <ApiKeyForm {...ending} />}
      retirement={{
        allowed: () => true,
        consequence: t('It stops working at once, at every site. Its bookings stay.'),
        retire: ({ id }) => api('DELETE /api-keys/{id}', { id }),
        words: (name) => ({
          verb: t('Revoke'),
          action: t('Revoke {{name}}', { name }),
          question: t('Revoke {{name}}?', { name }),
          done: t('{{name}} is revoked.', { name }),
        }),
      }}
    />
  );
}
