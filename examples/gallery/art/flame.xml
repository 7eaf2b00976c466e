<sprites>
  <sprite start="0" end="5">
    <atlas path="flames.png"><coord>0 0 0.3333 0.5</coord><offset>-32 -44</offset></atlas>
  </sprite>
  <animation name="auto"><framearray start="0" end="5" delta="0.2"/></animation>
  <start name="auto" state="loop"/>
</sprites>
