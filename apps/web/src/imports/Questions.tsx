import { Alert, NativeSelect, Paper, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ProblemView } from '@roomlog/contracts';
import { IconHelpCircle } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Choices } from './send-file.js';
import type { Outline } from './use-run.js';

interface Question {
  option: 'encoding' | 'sheet' | 'dateOrder' | 'year';
  label: string;
  answers: readonly (string | { value: string; label: string })[];
}

const YEARS = Array.from({ length: 31 }, (_, index) => String(new Date().getUTCFullYear() + 10 - index));

const questionsFor = (sheets: readonly string[]): Question[] => [
  {
    option: 'encoding',
    label: t('How was the file saved?'),
    answers: [
      { value: 'windows-1252', label: t('Excel CSV, Western Europe or the Americas') },
      { value: 'utf-16le', label: t('Excel “Unicode Text”') },
      { value: 'macintosh', label: t('CSV (Macintosh)') },
      { value: 'windows-1250', label: t('Excel CSV, Central Europe') },
      { value: 'windows-1251', label: t('Excel CSV, Cyrillic') },
      { value: 'windows-1253', label: t('Excel CSV, Greek') },
      { value: 'windows-1254', label: t('Excel CSV, Turkish') },
      { value: 'shift_jis', label: t('Excel CSV, Japanese') },
      { value: 'gbk', label: t('Excel CSV, Simplified Chinese') },
      { value: 'big5', label: t('Excel CSV, Traditional Chinese') },
      { value: 'euc-kr', label: t('Excel CSV, Korean') },
    ],
  },
  { option: 'sheet', label: t('Which sheet has the bookings?'), answers: sheets },
  {
    option: 'dateOrder',
    label: t('Does the day or the month come first?'),
    answers: [
      { value: 'dmy', label: t('The day: 04/03 is the 4th of March') },
      { value: 'mdy', label: t('The month: 04/03 is April 3rd') },
    ],
  },
  { option: 'year', label: t('Which year are the dates in?'), answers: YEARS },
];

interface Props {
  problem: ProblemView | undefined;
  outline: Outline | undefined;
  choices: Choices;
  onChoose: (changes: Choices) => void;
}

/** What the file leaves open. A question stays once it is answered, so that the answer can be changed. */
export function Questions({ problem, outline, choices, onChoose }: Props): ReactNode {
  const sheets = outline?.sheets ?? (choices.sheet === undefined ? [] : [choices.sheet]);
  const answers = { ...choices, sheet: choices.sheet ?? (sheets.length > 1 ? outline?.sheet : undefined) };
  const shown = questionsFor(sheets).filter(
    ({ option }) =>
      option === problem?.option || answers[option] !== undefined || (option === 'sheet' && sheets.length > 1),
  );
  if (shown.length === 0) return null;
  // The site's last sentence names the option, which the field stands for here.
  const cause = problem?.detail.replace(/(?<=\.) (?:Set|Save it as|Name the) .*$/, '');
  // Another sheet has other columns.
  const answer = (option: Question['option'], value: string): void =>
    onChoose({
      [option]: option === 'year' ? Number(value) : value,
      ...(option === 'sheet' && { mapping: undefined }),
    });
  return (
    <Paper withBorder p={{ base: 'sm', sm: 'lg' }}>
      <Stack gap="sm">
        {shown.some(({ option }) => option === problem?.option) && (
          <Alert color="orange" icon={<IconHelpCircle />} title={t('One question about this file')}>
            <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
              {cause}
            </Text>
          </Alert>
        )}
        <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }}>
          {shown.map(({ option, label, answers: offered }) => (
            <NativeSelect
              key={option}
              label={label}
              value={answers[option] ?? ''}
              data={[{ value: '', label: t('Choose…'), disabled: true }, ...offered]}
              onChange={({ currentTarget }) => answer(option, currentTarget.value)}
            />
          ))}
        </SimpleGrid>
      </Stack>
    </Paper>
  );
}
