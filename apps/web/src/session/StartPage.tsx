import { Center, Loader, Stack } from '@mantine/core';
import { IconPlugConnectedX } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { allKept } from '../offline/device.js';
import { Brand } from '../shell/Brand.js';
import { Empty, Failure } from '../shell/states.js';

function Progress({ session }: { session: UseQueryResult }): ReactNode {
  if (problemIn(session.error)) return <Failure error={session.error} retry={session.refetch} />;
  // The count, unlike the error, stays while the next attempt is under way.
  if (session.errorUpdateCount === 0) return <Loader type="dots" role="img" aria-label={t('Loading')} />;
  // Nobody is known to be signed in, so it does not say what is kept.
  const kept = allKept().some(({ errand, form }) => errand ?? form);
  return (
    <Empty icon={IconPlugConnectedX} title={t('No site can be reached')}>
      {kept
        ? t(
            'What you entered is kept on this device, and is not confirmed. Roomlog goes on with it as soon as a site answers.',
          )
        : t('Roomlog keeps trying, and opens as soon as one answers.')}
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
