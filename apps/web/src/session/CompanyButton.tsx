import { Button, Divider } from '@mantine/core';
import { IconBuilding } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { Failure } from '../shell/states.js';
import { leaveForCompany } from './company-visit.js';

/** Nothing, at a site without company sign-in. */
export function CompanyButton(): ReactNode {
  const company = useQuery(read('GET /sites', {})).data?.company;
  const leave = useMutation({ mutationFn: leaveForCompany });
  if (!company) return null;
  return (
    <>
      <Divider label={t('or')} />
      <Failure error={leave.error} />
      <Button
        variant="default"
        size="md"
        leftSection={<IconBuilding size={20} />}
        loading={leave.isPending}
        onClick={() => leave.mutate()}
      >
        {company.name ? t('Sign in with {{name}}', { name: company.name }) : t('Sign in through your company')}
      </Button>
    </>
  );
}
