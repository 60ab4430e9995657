// The attachments: decisions under one letterhead, Word forms under another, and a scan.
// As on real sites, their file names and properties say little.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../tests/browser/support/launch.js";
import { YEARS } from "./yearly.js";

const centred = (text) => `<p align="center"><b>${text}</b></p>`;
const MOTTO = ["CỘNG HÒA XÃ HỘI CHỦ NGHĨA VIỆT NAM", "Độc lập - Tự do - Hạnh phúc"].map(centred);
const LETTERHEAD = ["BỘ GIÁO DỤC VÀ ĐÀO TẠO", "TRƯỜNG ĐẠI HỌC SÔNG LAM XANH"].map(centred);

function decision(id, number, day, subject, rule) {
  const [year, month, date] = day.split("-");
  const body = [
    ...LETTERHEAD,
    ...MOTTO,
    `Số: ${number}/QĐ-ĐHSL`,
    `Cồn Mây, ngày ${date} tháng ${month} năm ${year}`,
    centred("QUYẾT ĐỊNH"),
    centred(`Về việc ${subject}`),
    "Căn cứ quy chế tổ chức và hoạt động của Trường; xét đề nghị của các phòng chức năng, Hiệu trưởng quyết định:",
    `Điều 1. ${rule}`,
    "Điều 2. Quyết định có hiệu lực kể từ ngày ký. Trưởng các đơn vị và sinh viên chịu trách nhiệm thi hành.",
  ];
  return { id, name: `QD${number}_signed`, type: "pdf", date: day, body };
}

function form([id, heading, request], n) {
  const body = [
    ...MOTTO,
    centred(heading),
    "Kính gửi: Ban Giám hiệu Trường Đại học Sông Lam Xanh",
    "Họ và tên: ………… Mã sinh viên: ………… Lớp: ………… Điện thoại: …………",
    request,
    "Tôi cam đoan những điều khai trên là đúng. Người làm đơn ký và ghi rõ họ tên.",
  ];
  return { id, name: `BM-0${n + 1}`, type: "docx", date: "2019-01-02", body };
}

const FORMS = [
  ["leave-form", "ĐƠN XIN NGHỈ HỌC TẠM THỜI", "Tôi xin tạm nghỉ và bảo lưu kết quả, vì lý do: …"],
  ["waiver-form", "ĐƠN ĐỀ NGHỊ MIỄN, GIẢM HỌC PHÍ", "Tôi thuộc đối tượng: … Giấy tờ kèm theo: …"],
  ["appeal-form", "ĐƠN ĐỀ NGHỊ CHẤM LẠI BÀI THI", "Tôi xin phúc khảo học phần: … Điểm đã có: …"],
  ["dormitory-form", "ĐƠN XIN Ở NỘI TRÚ", "Tôi xin được ở ký túc xá và sẽ chấp hành nội quy."],
  ["major-form", "ĐƠN XIN CHUYỂN NGÀNH", "Tôi đang học ngành: … và xin chuyển sang ngành: …"],
  ["internship-form", "GIẤY GIỚI THIỆU", "Đề nghị quý cơ quan tiếp nhận sinh viên đến thực tập."],
];

export const FILES = [
  ...YEARS.map((year, n) =>
    decision(
      `tuition-decision-${year}`,
      410 + n * 13,
      `${year}-08-01`,
      `quy định mức thu học phí năm học ${year}-${year + 1}`,
      `Mức thu thấp nhất là ${310 + n * 35}.000 đồng một tín chỉ. Học lại thu bằng học lần đầu.`,
    ),
  ),
  decision(
    "training-rules",
    287,
    "2021-06-25",
    "ban hành quy chế đào tạo đại học theo hệ thống tín chỉ",
    "Sinh viên có điểm trung bình dưới 1,0 bị cảnh báo học vụ. Bị cảnh báo ba lần liên tiếp thì buộc thôi học.",
  ),
  decision(
    "english-rules",
    152,
    "2022-04-20",
    "quy định chuẩn đầu ra tiếng Anh",
    "Sinh viên đạt chuẩn khi có TOEIC 500, IELTS 4.5 hoặc chứng chỉ bậc 3 còn thời hạn.",
  ),
  decision(
    "conduct-rules",
    633,
    "2025-09-24",
    "quy định đánh giá kết quả rèn luyện của sinh viên",
    "Thang điểm là 100, gồm ý thức học tập, chấp hành nội quy và hoạt động xã hội.",
  ),
  ...FORMS.map(form),
  {
    id: "certificate",
    name: "scan0007",
    type: "pdf",
    isScan: true,
    date: "2022-01-19",
    body: [...MOTTO, centred("GIẤY CHỨNG NHẬN"), "Trường đạt tiêu chuẩn chất lượng giáo dục."],
  },
];

function html(body) {
  const paragraphs = body.map((text) => (text.startsWith("<") ? text : `<p>${text}</p>`));
  return `<html><meta charset="utf-8"><body lang="vi-VN">${paragraphs.join("")}`;
}

/** A body that is only a picture of `body`. */
async function scanned(body) {
  const browser = await launchChromium();
  try {
    const tab = await browser.newPage({ viewport: { width: 600, height: 780 } });
    await tab.setContent(html(body));
    return [`<img src="data:image/png;base64,${(await tab.screenshot()).toString("base64")}">`];
  } finally {
    await browser.close();
  }
}

/** Writes each file into `folder`, with LibreOffice. */
export async function writeFiles(folder) {
  fs.mkdirSync(folder, { recursive: true });
  for (const { name, body, isScan } of FILES) {
    fs.writeFileSync(path.join(folder, `${name}.html`), html(isScan ? await scanned(body) : body));
  }
  const profile = `-env:UserInstallation=${pathToFileURL(path.join(folder, "profile"))}`;
  const convert = [profile, "--headless", "--infilter=HTML (StarWriter)", "--convert-to"];
  for (const type of ["pdf", "docx"]) {
    const names = FILES.filter((file) => file.type === type).map(({ name }) => `${name}.html`);
    execFileSync("soffice", [...convert, type, ...names], { cwd: folder, stdio: "pipe" });
  }
}
