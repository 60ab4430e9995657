import type { ProblemWords, RefusalWords, Remedies } from "./problems.ts";

export const problems: ProblemWords = {
  "no-source": () => "Chưa có gì để đọc. Hãy thêm hoặc bật một trang web hay thư mục.",
  "no-page": () =>
    "Không tìm thấy trang nào. Hãy sửa nguồn: kiểm tra địa chỉ hoặc thư mục, loại tài liệu và các mẫu bỏ qua.",
  "out-is-file": ({ path }) =>
    `${path} là một tệp nên không ghi bộ tìm kiếm vào đó được. Hãy chọn thư mục kết quả khác.`,
  "older-index": ({ path }) =>
    `${path} chứa một bộ tìm kiếm cũ sẽ không được cập nhật. Hãy chọn nó làm thư mục kết quả, hoặc xóa nó đi.`,
  "pattern-names-folder": ({ written, meant }) =>
    `Mẫu được tính từ bên trong thư mục. Hãy sửa nguồn, đổi ${written} thành ${meant}`,
  unreadable: ({ path }) =>
    `Timra không đọc được ${path}. Hãy kiểm tra xem nó còn ở đó và bạn có mở được không.`,
  unwritable: ({ path }) =>
    `Timra không ghi được vào ${path}. Hãy kiểm tra quyền sửa các tệp ở đó và chỗ trống trên đĩa.`,
  headers: () =>
    "Một nguồn có header đăng nhập không dùng được. Hãy kiểm tra chúng và ô ngay bên dưới trong “Tùy chọn khác”. Giá trị của chúng phải được đặt trước khi chạy Timra.",
  "store-busy": () => "Một lần tạo chỉ mục đang dùng các trang đã lưu. Hãy thử lại khi nó xong.",
  "store-damaged": ({ path }) =>
    `Các trang đã lưu bị hỏng. Hãy xóa thư mục ${path}; lần tạo sau sẽ tải lại chúng.`,
  "store-newer": ({ path }) =>
    `Các trang này do bản Timra mới hơn lưu. Hãy nâng cấp Timra, hoặc xóa thư mục ${path} để tải lại.`,
  "start-failed": ({ url, reason }) => `Timra không đọc được ${url} (${reason}).`,
  "sign-in": ({ url }) => `${url} yêu cầu đăng nhập. Hãy bắt đầu từ một trang công khai.`,
  loss: ({ source, count, total }) =>
    `Lần tạo này thiếu ${count} trong ${total} trang mà ${source} từng có.`,
  failing: ({ source, count, total }) =>
    `Không tải được ${count} trong ${total} trang của ${source}.`,
  "loss-refused": () =>
    "Vì vậy bộ tìm kiếm được giữ nguyên. Nếu đây không phải ý bạn, hãy khắc phục rồi tạo lại.",
  stale: ({ count }) => `Không tải được ${count} trang. Chỉ mục đang dùng bản đã lưu lần trước.`,
  "empty-source": ({ source }) => `Không tìm thấy trang nào trong ${source}.`,
  resumed: () => "Lần tạo này làm tiếp một lần tạo còn dở.",
  "unused-pin": ({ url }) =>
    `Trang được ghim ${url} không có trong chỉ mục. Hãy ghi địa chỉ đúng như trong kết quả.`,
  "unused-pattern": ({ written }) =>
    `Không trang nào trong chỉ mục khớp với ${written}. Hãy ghi đường dẫn như trong kết quả, ví dụ /huong-dan/*.`,
};

export const remedies: Remedies = {
  robots: "Hãy sửa robots.txt của trang web để cho phép Timra.",
  outside: "Hãy mở nó trong trình duyệt, rồi bắt đầu từ địa chỉ mà nó dẫn tới.",
  type: "Hãy bắt đầu từ một trang web.",
  denied: "Trang web từ chối Timra. Hãy nhờ người quản trị cho phép Timra truy cập.",
  other: "Hãy thử mở địa chỉ này trong trình duyệt.",
};

export const refusals: RefusalWords = {
  "address-for-path": () => "Đây là địa chỉ web. Hãy nhập một đường dẫn trên máy này.",
  "no-folder": (path) => `Không có thư mục nào ở ${path}`,
  "no-file": (path) => `Không có tệp nào ở ${path}`,
  "file-for-folder": () => "Ở đó đã có một tệp. Hãy chọn một thư mục.",
  "no-time-unit": (number) => `Hãy thêm đơn vị: ${number}ms là mili giây, ${number}s là giây.`,
  "no-size-unit": (number) => `Hãy thêm đơn vị, ví dụ ${number}KB.`,
  "listed-already": (name) => `Nguồn ${name} đã có mục này rồi.`,
  building: () => "Đang có một lần tạo chỉ mục khác.",
  "link-gone": () => "Liên kết này không còn được lưu.",
  "source-gone": (name) => `Không còn nguồn nào tên là ${name}. Hãy tạo lại chỉ mục trước.`,
  "too-many-links": (limit) =>
    `Nhiều hơn ${limit} liên kết. Hãy sửa nguồn và loại chúng bằng một mẫu, ví dụ /luu-tru/*.`,
};
