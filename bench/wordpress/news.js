// The posts that appear once. A line is: id | day | category | tags | title | paragraphs…
const LINES = `
library-opening | 2019-04-18 | news | thư viện | Khánh thành tòa nhà thư viện mới | Tòa nhà năm tầng với 900 chỗ ngồi đã được khánh thành sau hai năm xây dựng, bằng vốn của tỉnh và đóng góp của cựu sinh viên. | Tầng trệt có khu học nhóm và phòng đọc báo. Bạn đọc xem [[library|cách mượn và trả sách]].
robot | 2019-05-20 | news | cuộc thi,sinh viên | Đội SLX-Bot giành giải nhì cuộc thi Robocon khu vực | Vượt qua 24 đội, nhóm sinh viên Khoa Điện đã vào đến trận chung kết với chú robot bốn chân tự chế tạo trong sáu tháng. | Hiệu trưởng đã thưởng cho đội 20 triệu đồng và cấp một xưởng riêng để chuẩn bị cho mùa sau.
japan | 2019-11-06 | cooperation | Nhật Bản | Ký kết hợp tác với Học viện Kỹ thuật Aoyuki, Nhật Bản | Theo thỏa thuận, mỗi năm mười sinh viên được sang Nhật Bản trao đổi một học kỳ và được miễn học phí tại trường bạn. | Hai bên cũng sẽ mở lớp tiếng Nhật buổi tối và cùng hướng dẫn đồ án.
covid | 2020-02-02 | notices | sức khỏe,sinh viên | Cho sinh viên nghỉ học để phòng dịch Covid-19 | Để phòng dịch, toàn bộ sinh viên tiếp tục nghỉ sau Tết cho đến khi có thông báo mới. Các giảng đường sẽ được phun khử khuẩn. | Ai bị sốt, ho hoặc khó thở cần khai báo ngay với Trạm Y tế.
online | 2020-03-16 | training | sinh viên | Chuyển sang dạy và học trực tuyến | Từ tuần tới, các lớp lý thuyết học trực tuyến theo thời khóa biểu cũ. Các buổi thí nghiệm và thực hành được dời sang hè. | Sinh viên không có máy tính có thể mượn tại Trung tâm Tin học.
relief | 2020-05-11 | finance | học phí | Giảm 10% học phí cho sinh viên bị ảnh hưởng bởi dịch | Nhà trường giảm 10% học phí học kỳ II cho mọi sinh viên. Ai đã nộp đủ sẽ được trừ vào học kỳ sau, không cần làm đơn.
flood | 2020-10-22 | news | tình nguyện | Quyên góp ủng hộ đồng bào miền Trung bị lũ lụt | Sau ba ngày phát động, Công đoàn đã nhận được 412 triệu đồng cùng hai tấn gạo. Chuyến xe cứu trợ đầu tiên khởi hành vào thứ Bảy.
rector | 2021-03-09 | news | nhân sự | Bổ nhiệm PGS.TS. Lê Thị Hoài An làm Hiệu trưởng | Hội đồng trường đã công bố quyết định bổ nhiệm hiệu trưởng mới. Bà Hoài An từng là Trưởng khoa Xây dựng và có hơn hai mươi năm giảng dạy. | Trong bài phát biểu, bà đặt ưu tiên cho phòng thí nghiệm và đời sống của giảng viên trẻ.
credits | 2021-06-28 | training | quy chế | Ban hành quy chế đào tạo mới | Quy chế mới áp dụng từ khóa 2021, cho phép học cùng lúc hai chương trình và rút ngắn thời gian học. | Toàn văn: [[training-rules|Quy chế đào tạo đại học theo hệ thống tín chỉ]]
vaccine | 2021-09-21 | notices | sức khỏe | Lịch tiêm vắc xin cho cán bộ và sinh viên | Điểm tiêm đặt tại nhà thi đấu. Người đến tiêm mang căn cước, ăn sáng đầy đủ và ở lại theo dõi ba mươi phút.
accreditation | 2022-01-19 | news | chất lượng | Trường đạt chuẩn kiểm định chất lượng giáo dục | Đoàn đánh giá ngoài kết luận trường đạt 89% số tiêu chí. Giấy chứng nhận có giá trị năm năm. | Bản chụp: [[certificate|Giấy chứng nhận kiểm định cơ sở giáo dục]]
english | 2022-04-25 | training | ngoại ngữ,tốt nghiệp | Áp dụng yêu cầu mới về ngoại ngữ khi ra trường | Từ khóa 2022, sinh viên cần đạt bậc 3 hoặc có chứng chỉ quốc tế tương đương mới được xét tốt nghiệp. | Chi tiết trong [[english-rules|Quy định chuẩn đầu ra tiếng Anh]].
storm | 2022-09-26 | notices | sinh viên | Nghỉ học tránh bão số 4 | Do bão có thể đổ bộ trong đêm, sinh viên nghỉ học hai ngày. Các đơn vị chằng chống cửa, đưa thiết bị lên cao và cử người trực.
football | 2022-11-14 | news | thể thao | Khoa Du lịch vô địch giải bóng đá sinh viên | Trận chung kết phải phân định bằng loạt sút luân lưu trước hơn hai nghìn khán giả. Thủ môn Trần Quốc Bảo được bầu là cầu thủ xuất sắc nhất.
solar | 2023-02-27 | research | năng lượng | Lắp điện mặt trời trên mái giảng đường | Hệ thống 400 kWp đáp ứng một phần ba nhu cầu điện của trường, đồng thời là nơi thực hành cho sinh viên ngành điện.
startup | 2023-05-15 | research | cuộc thi | Ống hút từ cỏ bàng thắng cuộc thi khởi nghiệp | Dự án của ba nữ sinh Khoa Kinh tế được một quỹ đầu tư cam kết rót 300 triệu đồng. Cuộc thi năm nay có 61 ý tưởng tham dự.
scam | 2023-08-24 | notices | học phí,sinh viên | Cảnh báo tin nhắn lừa đảo yêu cầu chuyển tiền | Có kẻ mạo danh nhà trường nhắn tin đòi nộp học phí vào tài khoản cá nhân. Trường chỉ thu qua tài khoản ghi trong [[paying|hướng dẫn]]. | Sinh viên đã lỡ chuyển tiền cần báo ngay cho ngân hàng và công an phường.
korea | 2023-10-30 | cooperation | học bổng | Học bổng trao đổi tại Hàn Quốc | Có năm suất học một năm tại Busan, gồm vé máy bay và sinh hoạt phí. Ứng viên cần điểm trung bình từ 3,2 và một thư giới thiệu.
anniversary | 2024-03-26 | news | cựu sinh viên | Lễ kỷ niệm 50 năm thành lập trường | Hơn năm nghìn cựu sinh viên đã về dự hội trại và đêm văn nghệ. Nhân dịp này, phòng truyền thống mở cửa với 700 hiện vật.
ai | 2024-05-17 | research | hội thảo | Hội thảo trí tuệ nhân tạo trong nông nghiệp | Bốn mươi báo cáo bàn về nhận dạng sâu bệnh qua ảnh, dự báo năng suất lúa và tưới tự động. Kỷ yếu sẽ được in vào cuối năm.
parking | 2024-09-23 | notices | sinh viên | Điều chỉnh giá vé gửi xe | Vé xe máy là 2.000 đồng một lượt hoặc 50.000 đồng một tháng. Xe đạp được gửi miễn phí tại nhà xe cổng phụ.
blood | 2024-12-05 | news | tình nguyện,sức khỏe | Ngày hội hiến máu thu được 640 đơn vị | Từ sáng sớm, hàng trăm bạn trẻ đã xếp hàng trước nhà thi đấu. Toàn bộ số máu được chuyển về bệnh viện tỉnh.
chips | 2025-02-20 | admissions | thí sinh | Mở ngành Thiết kế vi mạch bán dẫn | Khóa đầu tiên có 60 chỉ tiêu. Sinh viên được thực tập có lương từ năm thứ ba tại các doanh nghiệp đối tác. | Phòng sạch rộng 200 mét vuông đang được xây tại khu thí nghiệm.
jobs | 2025-04-22 | students | việc làm | Ngày hội việc làm với 70 doanh nghiệp | Các nhà tuyển dụng mang đến 2.500 vị trí và phỏng vấn ngay tại gian hàng. Sinh viên nên in sẵn vài bản lý lịch.
conduct | 2025-09-29 | students | quy chế | Thay đổi cách chấm điểm rèn luyện | Từ học kỳ này, sinh viên tự chấm trên cổng thông tin, sau đó lớp và khoa xét duyệt. | Tải về: [[conduct-rules|Quy định đánh giá kết quả rèn luyện của sinh viên]]
shrimp | 2025-11-18 | research | sáng chế | Sáng chế máy đo độ mặn cho ao nuôi tôm | Thiết bị của nhóm giảng viên Khoa Điện gửi cảnh báo về điện thoại và rẻ bằng một phần năm hàng nhập. Hai trăm hộ dân đang dùng thử.
lecturers | 2026-02-26 | notices | nhân sự,việc làm | Tuyển dụng 25 giảng viên | Ứng viên cần có bằng thạc sĩ trở lên; tiến sĩ được hỗ trợ 150 triệu đồng khi nhận việc. Hồ sơ gửi về Phòng Tổ chức cán bộ.
bus | 2026-05-12 | notices | sinh viên | Tuyến xe buýt số 12 dừng trước cổng trường | Xe chạy từ 5 giờ 30 đến 20 giờ, cách nhau 15 phút. Sinh viên mua vé tháng được giảm một nửa.
pool | 2026-10-19 | news | thể thao | Bể bơi của trường bắt đầu mở cửa | Bể dài 50 mét, có tám làn, phục vụ môn giáo dục thể chất vào buổi sáng và bán vé cho mọi người vào buổi chiều.
outage | 2026-12-08 | notices | sinh viên | Tạm dừng cổng thông tin để nâng cấp | Trong hai ngày cuối tuần, sinh viên không thể xem lịch thi, tra cứu điểm hay nộp học phí trực tuyến. Thư điện tử vẫn hoạt động.
`;

export const NEWS = LINES.trim()
  .split("\n")
  .map((line) => {
    const [id, date, category, tags, title, ...body] = line.split(" | ");
    return { id, date, category, tags: tags.split(","), title, body };
  });
