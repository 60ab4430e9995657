// The pages that have no date. A line is: id | title | paragraphs…
const LINES = `
about | Giới thiệu | Trường Đại học Sông Lam Xanh là trường công lập đa ngành, ra đời năm 1974 từ một trường trung cấp kỹ thuật. Lịch sử của trường gắn với sự phát triển của vùng ven biển. | <h2>Sứ mạng và tầm nhìn</h2> | Chúng tôi đào tạo những người làm được việc, và đưa kết quả nghiên cứu đến với người dân. Trường hiện có bảy khoa, 520 giảng viên và 12.000 sinh viên.
contact | Liên hệ | Địa chỉ: số 18 đường Bến Sáo, phường Cồn Mây. Số điện thoại: 0200 555 0118. | Bộ phận một cửa tiếp sinh viên từ thứ Hai đến thứ Sáu, 7 giờ 30 đến 17 giờ, tại tầng trệt nhà hiệu bộ.
paying | Hướng dẫn nộp học phí qua ngân hàng | Sinh viên chuyển khoản vào số tài khoản 000 1974 0118 của trường, ghi mã sinh viên và họ tên trong nội dung chuyển tiền. | <h2>Kiểm tra và lấy hóa đơn</h2> | Sau một ngày làm việc, khoản đã nộp sẽ hiện trên cổng thông tin. Hóa đơn điện tử được gửi vào hộp thư của sinh viên.
enrolling | Hướng dẫn đăng ký học phần | Vào cổng thông tin, chọn lớp còn chỗ rồi bấm Lưu. Mỗi học kỳ, sinh viên đăng ký từ 14 đến 25 tín chỉ. | <h2>Rút bớt môn học</h2> | Trong hai tuần đầu, sinh viên được hủy môn mà không mất học phí. Sau đó phải có ý kiến của cố vấn học tập.
leave | Thủ tục bảo lưu kết quả học tập | Sinh viên đã học ít nhất một học kỳ và không bị kỷ luật được nghỉ học tạm thời tối đa hai năm. | Nộp [[leave-form|Đơn xin nghỉ học tạm thời]] tại bộ phận một cửa. Khi muốn học lại, báo cho Phòng Đào tạo trước học kỳ một tuần.
card | Cấp lại thẻ sinh viên | Khi bị mất hoặc hỏng thẻ, sinh viên mang một ảnh 3x4 và căn cước đến bộ phận một cửa. Lệ phí là 50.000 đồng, nhận thẻ mới sau năm ngày.
library | Sử dụng thư viện | Giờ mở cửa: 7 giờ đến 21 giờ, trừ Chủ nhật. Bạn đọc dùng thẻ sinh viên để vào cổng. | <h2>Mượn và trả sách</h2> | Mỗi người được mượn năm cuốn trong ba tuần và gia hạn một lần. Trả muộn bị phạt 1.000 đồng mỗi ngày.
wifi | Wifi và thư điện tử | Mạng SLX-SinhVien phủ khắp giảng đường. Tên đăng nhập là mã sinh viên, dùng chung cho email của trường. | <h2>Quên mật khẩu</h2> | Bấm Đặt lại trên trang đăng nhập để nhận mã qua điện thoại, hoặc đến Trung tâm Tin học.
appeal | Phúc khảo bài thi | Trong bảy ngày kể từ khi công bố điểm, sinh viên có thể đề nghị chấm lại bài thi viết. Hai giảng viên khác sẽ chấm độc lập. | Mẫu: [[appeal-form|Đơn đề nghị chấm lại bài thi]]
waiver | Chính sách miễn giảm học phí | Con của người có công, sinh viên khuyết tật, mồ côi và người dân tộc thiểu số thuộc hộ nghèo được miễn toàn bộ. Con của người bị tai nạn lao động được giảm một nửa. | Hồ sơ gồm [[waiver-form|Đơn đề nghị miễn, giảm học phí]] và bản sao giấy tờ chứng minh.
loan | Vay vốn ngân hàng chính sách | Gia đình khó khăn có thể vay cho con đi học với lãi suất ưu đãi. Trường cấp giấy xác nhận trong hai ngày; gia đình nộp giấy này tại xã nơi cư trú.
transcript-admission | Nộp hồ sơ xét học bạ | Thí sinh khai trực tuyến, rồi tải lên ảnh chụp học bạ lớp 12 và căn cước. Tổng điểm ba môn trong tổ hợp phải từ 18 trở lên.
forms | Biểu mẫu | Sinh viên tải mẫu, điền đủ thông tin và nộp tại bộ phận một cửa. | [[leave-form|Đơn xin nghỉ học tạm thời]] | [[waiver-form|Đơn đề nghị miễn, giảm học phí]] | [[appeal-form|Đơn đề nghị chấm lại bài thi]] | [[dormitory-form|Đơn xin ở nội trú]] | [[major-form|Đơn xin chuyển ngành]] | [[internship-form|Giấy giới thiệu thực tập]]
`;

export const GUIDES = LINES.trim()
  .split("\n")
  .map((line) => {
    const [id, title, ...body] = line.split(" | ");
    return { id, title, body };
  });
