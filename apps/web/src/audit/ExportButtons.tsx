import { Button } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { AuditExportQuery, AuditFilters, ProblemView } from '@roomlog/contracts';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { fetchFrom } from '../api/exchange.js';
import { ApiProblem, explain, Unreachable } from '../api/problem.js';
import { currentSite } from '../connection/sites.js';

/** A plain link could not send the header that goes with the session's cookie. */
async function download(query: AuditExportQuery): Promise<void> {
  const given = Object.entries(query).filter((pair): pair is [string, string] => pair[1] !== undefined);
  const cutOff = (): never => {
    throw new Unreachable();
  };
  const response = await fetchFrom(currentSite(), `/audit/export?${new URLSearchParams(given)}`, {}).catch(cutOff);
  if (!response.ok) throw new ApiProblem((await response.json().catch(cutOff)) as ProblemView);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await response.blob().catch(cutOff));
  link.download = `audit.${query.format}`;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function ExportButtons({ filters }: { filters: AuditFilters }): ReactNode {
  const { mutate, isPending, variables } = useMutation({
    mutationFn: download,
    onError: (error) => notifications.show({ color: 'red', title: t('Nothing was exported'), message: explain(error) }),
  });
  const formats = [
    ['csv', t('Export CSV')],
    ['jsonl', t('Export JSON Lines')],
  ] as const;
  return formats.map(([format, label]) => (
    <Button
      key={format}
      variant="default"
      leftSection={<IconDownload size={18} />}
      loading={isPending && variables.format === format}
      onClick={() => mutate({ ...filters, format })}
    >
      {label}
    </Button>
  ));
}
