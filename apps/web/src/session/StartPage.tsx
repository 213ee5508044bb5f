import { Center, Loader, Stack } from '@mantine/core';
import { IconPlugConnectedX } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { Brand } from '../shell/Brand.js';
import { Empty, Failure } from '../shell/states.js';

function Progress({ session }: { session: UseQueryResult }): ReactNode {
  if (problemIn(session.error)) return <Failure error={session.error} retry={session.refetch} />;
  // The count, unlike the error, stays while the next attempt is under way.
  if (session.errorUpdateCount === 0) return <Loader type="dots" role="img" aria-label={t('Loading')} />;
  return (
    <Empty icon={IconPlugConnectedX} title={t('No site can be reached')}>
      {t('Roomlog keeps trying, and opens as soon as one answers.')}
    </Empty>
  );
}

/** Until a site has said who is signed in. */
export function StartPage({ session }: { session: UseQueryResult }): ReactNode {
  return (
    <Center component="main" mih="100dvh" p="md" bg="var(--roomlog-canvas)">
      <Stack align="center">
        <Brand size={40} />
        <div role="status">
          <Progress session={session} />
        </div>
      </Stack>
    </Center>
  );
}
