import { type Catalogue, STRINGS } from "../common/strings.ts";

export const BOX_STRINGS: Catalogue = {
  en: {
    ...STRINGS.en,
    close: "Close",
    all: "All results",
    keyMove: "move",
    keyOpen: "open",
    keySections: "sections",
  },
  vi: {
    ...STRINGS.vi,
    close: "Đóng",
    all: "Tất cả kết quả",
    keyMove: "di chuyển",
    keyOpen: "mở",
    keySections: "mục khác",
  },
};
