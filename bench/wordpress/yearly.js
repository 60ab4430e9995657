// The notices that an invented university posts again every year, with other figures and days.

export const YEARS = [2019, 2020, 2021, 2022, 2023, 2024, 2025, 2026];

const TET = ["05/02", "25/01", "12/02", "01/02", "22/01", "10/02", "29/01", "17/02"];
const ZODIAC = "Kỷ Hợi,Canh Tý,Tân Sửu,Nhâm Dần,Quý Mão,Giáp Thìn,Ất Tỵ,Bính Ngọ".split(",");
const MAJORS = ["Công nghệ thông tin", "Kế toán", "Ngôn ngữ Anh", "Kỹ thuật xây dựng", "Du lịch"];

const money = (amount) => `${amount.toLocaleString("vi")} đồng`;
const term = (year) => `${year}-${year + 1}`;
const rows = (cells) => MAJORS.map((major, n) => `<tr><td>${major}</td><td>${cells(n)}</td></tr>`);
const byMajor = (heading, cells) =>
  `<table><tr><th>Ngành</th><th>${heading}</th></tr>${rows(cells).join("")}</table>`;

/** Each takes the year and its number from 0. `[[id|text]]` is a link to a post, page or file. */
const SERIES = {
  tuition: (year, n) => ({
    title: `Thông báo thu học phí năm học ${term(year)}`,
    month: 8,
    category: "finance",
    tags: ["học phí", "sinh viên"],
    body: [
      `Phòng Kế hoạch - Tài chính thông báo mức thu học phí năm học ${term(year)} đối với sinh viên đại học hệ chính quy, tính theo số tín chỉ đã đăng ký.`,
      byMajor("Mỗi tín chỉ", (major) => money(310_000 + n * 35_000 + major * 10_000)),
      `Hạn nộp là ngày ${15 + n}/09/${year}. Sinh viên nộp muộn mà không có đơn xin gia hạn sẽ bị hủy kết quả đăng ký học phần. Xem [[paying|cách nộp tiền qua ngân hàng]].`,
      `Văn bản kèm theo: [[tuition-decision-${year}|Quyết định ${410 + n * 13}/QĐ-ĐHSL về mức thu học phí năm học ${term(year)}]]`,
    ],
    comments: n % 3 ? [] : ["Cho em hỏi học lại thì học phí một tín chỉ có cao hơn không ạ?"],
  }),
  scores: (year, n) => ({
    title: `Điểm chuẩn trúng tuyển đại học chính quy năm ${year}`,
    month: 8,
    category: "admissions",
    tags: ["điểm chuẩn", "thí sinh"],
    body: [
      `Hội đồng tuyển sinh công bố điểm chuẩn năm ${year} theo kết quả thi tốt nghiệp trung học phổ thông. Mức điểm dưới đây đã gồm điểm ưu tiên khu vực và đối tượng.`,
      byMajor("Điểm chuẩn", (major) => 23 - major * 1.5 + ((n * 3) % 5) / 4),
      "Thí sinh trúng tuyển xác nhận nhập học trực tuyến trong vòng bảy ngày. Quá thời hạn này, thí sinh được xem như từ chối nhập học.",
    ],
    comments: n % 2 ? ["Năm nay trường có xét tuyển bổ sung ngành Kế toán không ạ?"] : [],
  }),
  tet: (year, n) => ({
    title: `Thông báo lịch nghỉ Tết Nguyên đán ${ZODIAC[n]}`,
    month: 1,
    category: "notices",
    tags: ["nghỉ lễ", "sinh viên"],
    body: [
      `Mùng một Tết ${ZODIAC[n]} là ngày ${TET[n]}/${year}. Sinh viên được nghỉ hai tuần, từ 23 tháng Chạp; viên chức và người lao động nghỉ ${7 + (n % 3)} ngày.`,
      "Trước khi nghỉ, các đơn vị tắt điện, niêm phong phòng làm việc và gửi danh sách trực về Phòng Hành chính. Sinh viên ở lại ký túc xá báo cho ban quản lý.",
    ],
  }),
  admission: (year, n) => ({
    title: `Thông tin tuyển sinh đại học năm ${year}`,
    month: 3,
    category: "admissions",
    tags: ["thí sinh", "xét tuyển"],
    body: [
      `Năm ${year}, Trường Đại học Sông Lam Xanh tuyển ${2400 + n * 150} chỉ tiêu theo ba phương thức: xét điểm thi tốt nghiệp, xét học bạ và tuyển thẳng.`,
      byMajor("Chỉ tiêu", (major) => 600 - major * 60 + n * 30),
      `Học phí dự kiến tăng không quá 10% mỗi năm. Thí sinh có thể tham khảo điểm chuẩn các năm trước và [[transcript-admission|cách nộp hồ sơ xét học bạ]].`,
    ],
  }),
  scholarship: (year, n) => ({
    title: `Xét học bổng khuyến khích học tập năm học ${term(year)}`,
    month: 10,
    category: "students",
    tags: ["học bổng", "sinh viên"],
    body: [
      `Nhà trường dành ${3 + n} tỷ đồng, trích từ nguồn thu học phí, để cấp học bổng cho sinh viên có kết quả học tập và rèn luyện từ loại khá trở lên.`,
      `Loại xuất sắc nhận ${money(6_000_000 + n * 400_000)} mỗi học kỳ. Các khoa gửi danh sách về Phòng Công tác sinh viên trước ngày ${20 + n}/11/${year}.`,
    ],
  }),
  exams: (year, n) => ({
    title: `Lịch thi kết thúc học phần học kỳ I năm học ${term(year)}`,
    month: 11,
    category: "training",
    tags: ["lịch thi", "sinh viên"],
    body: [
      `Kỳ thi diễn ra từ ngày ${8 + n}/12/${year} tại các giảng đường A và B. Ca sáng bắt đầu lúc 7 giờ 30, ca chiều lúc 13 giờ 30.`,
      "Sinh viên mang thẻ sinh viên và có mặt trước giờ thi 15 phút. Sinh viên còn nợ học phí không có tên trong danh sách dự thi. Sau khi có điểm, có thể [[appeal|xin phúc khảo]].",
    ],
  }),
  insurance: (year, n) => ({
    title: "Thông báo mua bảo hiểm y tế cho sinh viên",
    month: 9,
    category: "students",
    tags: ["bảo hiểm", "sinh viên"],
    body: [
      `Mức đóng bảo hiểm y tế cho 12 tháng là ${money(560_000 + n * 46_000)}, sau khi ngân sách đã hỗ trợ một phần. Trạm Y tế thu đến hết ngày ${18 + n}/10/${year}.`,
      "Sinh viên đã có thẻ thuộc diện hộ nghèo hoặc thân nhân quân đội nộp bản chụp thẻ cho lớp trưởng và không phải đóng lại.",
    ],
  }),
  graduation: (year, n) => ({
    title: `Kế hoạch tổ chức lễ trao bằng tốt nghiệp năm ${year}`,
    month: 6,
    category: "training",
    tags: ["tốt nghiệp"],
    body: [
      `Lễ tốt nghiệp của ${1800 + n * 95} tân cử nhân và kỹ sư được tổ chức tại Hội trường lớn vào sáng ${10 + n}/07/${year}. Mỗi sinh viên được mời hai người thân.`,
      "Lễ phục được cho mượn tại văn phòng khoa. Sinh viên phải trả hết sách thư viện và hoàn thành học phí trước khi nhận bằng.",
    ],
  }),
  dormitory: (year, n) => ({
    title: "Đăng ký chỗ ở ký túc xá",
    month: 7,
    category: "students",
    tags: ["ký túc xá", "sinh viên"],
    body: [
      `Ban quản lý nhận đăng ký ${1200 + n * 50} chỗ ở nội trú cho năm học ${term(year)}. Giá phòng sáu người là ${money(180_000 + n * 20_000)} mỗi tháng, chưa gồm điện nước.`,
      "Ưu tiên con liệt sĩ, con thương binh và sinh viên ở vùng khó khăn. Sinh viên nộp [[dormitory-form|Đơn xin ở nội trú]] tại nhà K1.",
    ],
  }),
  masters: (year, n) => ({
    title: `Tuyển sinh trình độ thạc sĩ năm ${year}`,
    month: 4,
    category: "admissions",
    tags: ["sau đại học", "xét tuyển"],
    body: [
      `Trường tuyển ${150 + n * 20} học viên cao học các ngành Khoa học máy tính, Quản trị kinh doanh và Kỹ thuật xây dựng. Thời gian đào tạo là hai năm, học vào cuối tuần.`,
      `Người dự tuyển cần bằng đại học ngành phù hợp và ngoại ngữ bậc 3. Hồ sơ nhận đến ngày ${12 + n}/06/${year}.`,
    ],
  }),
  volunteers: (year, n) => ({
    title: `Ra quân chiến dịch Mùa hè xanh ${year}`,
    month: 7,
    category: "news",
    tags: ["tình nguyện", "Đoàn Thanh niên"],
    body: [
      `Sáng nay, ${300 + n * 25} sinh viên tình nguyện đã lên đường về ${4 + n} xã miền núi. Trong một tháng, các đội sẽ làm đường bê tông, dạy học cho trẻ em và sửa điện cho các hộ neo đơn.`,
    ],
  }),
};

export const YEARLY = Object.entries(SERIES).flatMap(([name, write], series) =>
  YEARS.map((year, n) => {
    const { month, ...post } = write(year, n);
    return { id: `${name}-${year}`, date: `${year}-${month}-${3 + ((series + n) % 12)}`, ...post };
  }),
);
