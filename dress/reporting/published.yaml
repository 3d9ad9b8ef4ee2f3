# Figures as printed in: Xingxing Zhang and Mirella Lapata. Sentence Simplification with Deep
# Reinforcement Learning. EMNLP 2017. None of them is computed by this project.

titles: {newsela: Newsela, wikismall: WikiSmall, wikilarge: WikiLarge}

# Table 1: automatic evaluation on the test sets.
table1:
  columns: [bleu, fkgl, sari]
  rows:
    newsela:
      PBMT-R: [18.19, 7.59, 15.77]
      Hybrid: [14.46, 4.01, 30.00]
      EncDecA: [21.70, 5.11, 24.12]
      DRESS: [23.21, 4.13, 27.37]
      DRESS-LS: [24.30, 4.21, 26.63]
    wikismall:
      PBMT-R: [46.31, 11.42, 15.97]
      Hybrid: [53.94, 9.20, 30.46]
      EncDecA: [47.93, 11.35, 13.61]
      DRESS: [34.53, 7.48, 27.48]
      DRESS-LS: [36.32, 7.55, 27.24]
    wikilarge:
      PBMT-R: [81.11, 8.33, 38.56]
      Hybrid: [48.97, 4.56, 31.40]
      SBMT-SARI: [73.08, 7.29, 39.96]
      EncDecA: [88.85, 8.41, 35.66]
      DRESS: [77.18, 6.58, 37.08]
      DRESS-LS: [80.12, 6.62, 37.27]

# Table 2: mean human ratings. * is p < 0.05 and ** is p < 0.01 in a t-test against DRESS-LS.
table2:
  columns: [Fluency, Adequacy, Simplicity, All]
  rows:
    newsela:
      PBMT-R: ["3.56", "3.58**", "2.09**", "3.08**"]
      Hybrid: ["2.70**", "2.51**", "2.99", "2.73**"]
      EncDecA: ["3.63", "2.99", "2.56**", "3.06**"]
      DRESS: ["3.65", "2.94", "3.10", "3.23"]
      DRESS-LS: ["3.71", "3.07", "3.04", "3.28"]
      Reference: ["3.90", "2.81**", "3.42**", "3.38"]
    wikismall:
      PBMT-R: ["3.91", "3.74**", "2.80**", "3.48*"]
      Hybrid: ["3.26**", "3.42", "2.82**", "3.17**"]
      DRESS-LS: ["3.92", "3.36", "3.55", "3.61"]
      Reference: ["3.74*", "3.34", "3.13**", "3.41**"]
    wikilarge:
      PBMT-R: ["3.68", "3.63*", "2.70**", "3.34*"]
      Hybrid: ["2.60**", "2.42**", "3.52", "2.85**"]
      SBMT-SARI: ["3.34**", "3.51*", "2.77**", "3.21**"]
      DRESS-LS: ["3.70", "3.28", "3.42", "3.46"]
      Reference: ["3.79", "3.72**", "2.86**", "3.46"]

# Table 4: output length, TER and edits per sentence.
table4:
  columns: [len, ter, ins, del, sub, shift]
  rows:
    newsela:
      PBMT-R: [23.1, 0.13, 0.68, 0.68, 1.50, 0.09]
      Hybrid: [12.4, 0.90, 0.01, 10.19, 0.12, 0.41]
      EncDecA: [17.0, 0.36, 0.13, 5.96, 1.69, 0.09]
      DRESS: [14.2, 0.46, 0.07, 8.53, 1.37, 0.11]
      DRESS-LS: [14.4, 0.44, 0.07, 8.38, 1.11, 0.09]
      Reference: [12.7, 0.67, 0.40, 10.26, 3.44, 0.73]
