import { type Catalogue, STRINGS } from "../common/strings.ts";

/** `filter.NAME` and `sort.NAME` are the labels of the index's fields. */
export const PAGE_STRINGS: Catalogue = {
  en: {
    ...STRINGS.en,
    home: "Back to the site",
    filters: "Filters",
    clearFilters: "Clear filters",
    allValues: "Show all {}",
    webPage: "Web page",
    sortBy: "Sort by",
    relevance: "Best match",
    "sort.-date": "Newest first",
    "sort.date": "Oldest first",
    "filter.type": "Type",
    "filter.lang": "Language",
    "filter.site": "Site",
    "filter.version": "Version",
  },
  vi: {
    ...STRINGS.vi,
    home: "Về trang web",
    filters: "Bộ lọc",
    clearFilters: "Bỏ lọc",
    allValues: "Xem cả {} mục",
    webPage: "Trang web",
    sortBy: "Sắp xếp",
    relevance: "Phù hợp nhất",
    "sort.-date": "Mới nhất",
    "sort.date": "Cũ nhất",
    "filter.type": "Loại",
    "filter.lang": "Ngôn ngữ",
    "filter.site": "Nguồn",
    "filter.version": "Phiên bản",
  },
};
