import { Alert, Button, Skeleton, Stack, Text, ThemeIcon } from '@mantine/core';
import { IconAlertTriangle, type Icon } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { explain } from '../api/problem.js';

export function Loading(): ReactNode {
  return (
    <Stack role="status" aria-label={t('Loading')} gap="sm">
      {[1, 2, 3, 4].map((row) => (
        <Skeleton key={row} h={56} radius="md" />
      ))}
    </Stack>
  );
}

export function Empty({
  icon: Picture,
  title,
  children,
}: {
  icon: Icon;
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <Stack align="center" ta="center" gap="xs" py={56} px="md">
      <ThemeIcon variant="light" size={56} radius="xl">
        <Picture size={28} stroke={1.6} />
      </ThemeIcon>
      <Text fw={600} size="lg">
        {title}
      </Text>
      {typeof children === 'string' ? (
        <Text c="dimmed" maw={420}>
          {children}
        </Text>
      ) : (
        children
      )}
    </Stack>
  );
}

/** Nothing, while there is no error. */
export function Failure({ error, retry }: { error: unknown; retry?: () => unknown }): ReactNode {
  if (!error) return null;
  return (
    <Alert color="red" icon={<IconAlertTriangle />}>
      {explain(error)}
      {retry && (
        <Button variant="default" size="xs" display="block" mt="xs" onClick={() => void retry()}>
          {t('Try again')}
        </Button>
      )}
    </Alert>
  );
}

/** A query's data, or its loading or error state. Data that was shown stays when reading it again fails. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failure error={query.error} retry={query.refetch} /> : <Loading />;
}
