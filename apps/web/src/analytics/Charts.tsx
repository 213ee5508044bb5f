import { Table } from '@mantine/core';
import type { ReactNode } from 'react';
import { Bar, BarChart, LabelList, XAxis, YAxis } from 'recharts';
import classes from './analytics.module.css';

export interface Amount {
  readonly label: string;
  readonly value: number;
  readonly text: string;
}

const INK = { fill: 'var(--mantine-color-text)', fontSize: 13 };

export function Bars({ amounts }: { amounts: readonly Amount[] }): ReactNode {
  return (
    <div role="img" aria-label={amounts.map(({ label, text }) => `${label}: ${text}`).join(', ')}>
      <BarChart
        responsive
        layout="vertical"
        data={[...amounts]}
        accessibilityLayer={false}
        margin={{ right: 56 }}
        style={{ width: '100%', height: 12 + 30 * amounts.length }}
      >
        <XAxis type="number" hide />
        <YAxis type="category" dataKey="label" width={140} interval={0} tickLine={false} tick={INK} />
        <Bar
          dataKey="value"
          fill="var(--mantine-primary-color-filled)"
          radius={3}
          barSize={18}
          minPointSize={1}
          isAnimationActive={false}
        >
          <LabelList dataKey="text" position="right" {...INK} />
        </Bar>
      </BarChart>
    </div>
  );
}

interface HeatProps {
  label: string;
  /** Each has an amount for every hour of the day. */
  rows: readonly { label: string; hours: readonly Omit<Amount, 'label'>[] }[];
}

/** A table, so that each number can be read as well as seen. It leaves out the hours of the night in which nothing happens. */
export function HeatMap({ label, rows }: HeatProps): ReactNode {
  const most = Math.max(...rows.flatMap(({ hours }) => hours.map(({ value }) => value)));
  const all = Array.from({ length: 24 }, (_, hour) => hour);
  const used = [8, 18, ...all.filter((hour) => rows.some(({ hours }) => hours[hour]?.value))];
  const shown = all.slice(Math.min(...used), Math.max(...used) + 1);
  return (
    <Table.ScrollContainer
      minWidth={110 + 38 * shown.length}
      type="native"
      tabIndex={0}
      role="group"
      aria-label={label}
    >
      <table className={classes.heat}>
        <thead>
          <tr>
            <td />
            {shown.map((hour) => (
              <th key={hour} scope="col">
                {String(hour).padStart(2, '0')}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.label}>
              <th scope="row">{row.label}</th>
              {shown.map((hour) => {
                const { value = 0, text = '' } = row.hours[hour] ?? {};
                return (
                  <td key={hour} data-heat={value > 0 ? Math.ceil((4 * value) / most) : 0}>
                    {value > 0 && text}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </Table.ScrollContainer>
  );
}
