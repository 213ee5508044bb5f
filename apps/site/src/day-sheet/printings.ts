import { Injectable } from '@nestjs/common';
import type { DaySheetQuery, PrintingView } from '@roomlog/contracts';
import { DirectoryView } from '../directory/directory-view.js';
import { Store } from '../replica/store.js';
import { formatTime } from '../time/hotel-time.js';
import type { PrintingRow } from './entities.js';

@Injectable()
export class Printings {
  constructor(
    private readonly store: Store,
    private readonly directory: DirectoryView,
  ) {}

  async lastOf({ hotelId, date }: DaySheetQuery): Promise<PrintingRow | undefined> {
    type Row = Omit<PrintingRow, 'through'> & { through: string };
    const [row] = await this.store.read<Row>('SELECT * FROM printing WHERE hotelId = ? AND date = ?', [hotelId, date]);
    return row && { ...row, through: JSON.parse(row.through) as number[] };
  }

  viewOf({ hotelId, date, at, by }: PrintingRow): PrintingView {
    return { hotelId, date, at: formatTime(at, this.directory.zoneOf(hotelId)), by: this.directory.nameOf(by) };
  }
}
