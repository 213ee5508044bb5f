import { Anchor, Switch, type SwitchProps } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { publicPageOf } from './paths.js';

export function PublicPageField({
  hotelId,
  saved,
  ...input
}: SwitchProps & { hotelId: string; saved: boolean }): ReactNode {
  const lacksMail = useQuery(read('GET /sessions/current/mail', {})).data?.available === false;
  const url = location.origin + publicPageOf(hotelId);
  return (
    <div>
      <Switch
        label={t('Guests book online')}
        description={
          lacksMail
            ? t('This needs a mail server, as guests confirm by mail.')
            : t(
                'A public page shows the rooms that members may book, and their free times. Each request needs approval.',
              )
        }
        disabled={lacksMail && !saved}
        {...input}
      />
      {input.checked && (
        <Anchor href={url} target="_blank" size="sm" display="block" mt={6} style={{ overflowWrap: 'anywhere' }}>
          {url}
        </Anchor>
      )}
    </div>
  );
}
