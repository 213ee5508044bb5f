import { Injectable } from '@nestjs/common';
import type { Fault, FaultView } from '@roomlog/contracts';
import { instantNear, wallTimeIn } from '@roomlog/domain';
import type { Viewer } from '../access/caller.js';
import { seesAllOfFault } from '../access/privacy.js';
import { DirectoryView } from '../directory/directory-view.js';
import type { PersonalRow } from '../replica/entities.js';
import { PersonalValues, type Values } from '../replica/personal-values.js';
import { formatTime } from '../time/hotel-time.js';
import { closureOf } from './fault-closure.js';

const textsOf = ({ values: { description, remedy } }: Fault): string[] =>
  remedy ? [description, remedy] : [description];

@Injectable()
export class FaultViews {
  constructor(
    private readonly directory: DirectoryView,
    private readonly values: PersonalValues,
  ) {}

  async viewsOf(faults: readonly Fault[], viewer: Viewer): Promise<FaultView[]> {
    const values = await this.values.read(faults.flatMap(textsOf));
    return faults.map((fault) => this.#viewOf(fault, values, viewer));
  }

  async viewOf(fault: Fault, viewer: Viewer, atHand?: PersonalRow): Promise<FaultView> {
    return this.#viewOf(fault, await this.values.read(textsOf(fault), [atHand]), viewer);
  }

  #viewOf(fault: Fault, texts: Values, viewer: Viewer): FaultView {
    const { directory } = this;
    const { values, reportedBy, assignedTo, reportedAt, fixedAt, ...rest } = fault;
    const zone = directory.zoneOf(fault.hotelId);
    const end = closureOf(fault, directory.state.rooms.get(fault.roomId))?.end;
    const closedUntil = end ? instantNear(wallTimeIn(end), zone) : 0;
    return {
      ...rest,
      description: texts.get(values.description)?.note ?? null,
      remedy: fixedAt ? texts.get(values.remedy ?? '')?.note : undefined,
      reportedAt: formatTime(reportedAt, zone),
      fixedAt: fixedAt ? formatTime(fixedAt, zone) : undefined,
      closedUntil: closedUntil > Date.now() ? formatTime(closedUntil, zone) : undefined,
      ...(seesAllOfFault(viewer, fault) && {
        reportedBy: directory.nameOf(reportedBy),
        assignedTo: assignedTo ? directory.nameOf(assignedTo) : undefined,
        photo: values.photo,
      }),
    };
  }
}
